package twins

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/coach/starter"
	"github.com/planetwars/planetwars/engine"
)

// docs/figures.md has what these find, and how often they are wrong.
const (
	// enoughPositions is the fewest on which any finding from orders rests.
	enoughPositions = 30

	// Two bots are twins, or similar, if they share so much of their unusual play.
	twinPercent    = 90
	similarPercent = 50

	// A bot is a small edit of public code if less than so much of its play is its own.
	ownPercent = 25
)

// A style is one way to answer. However many entrants have it, it has one voice in the field, so
// that many copies do not make their orders usual.
type style struct {
	members []*subject
	answers []answer
	unusual []bool // In those positions it gives orders that no known bot gives, and few styles do.
	caveat  string // It says why honest entrants may well share the style.
}

// judge compares the entrants. The known bots are those that anyone may have begun from.
func judge(positions []*engine.State, entrants, known []*subject) *Report {
	r := &Report{Entrants: len(entrants), Positions: len(positions), Twins: []Group{}, Similar: []Evidence{}, Starters: []Starter{}, Unjudged: []Unjudged{}}
	var changed, original []*subject // They are to be compared by their files, and by their orders.
	for _, s := range entrants {
		model, isUnchanged := modelOf(s, known)
		switch moves := countMoves(s.answers); {
		case model != nil:
			r.Starters = append(r.Starters, Starter{s.name, model.name})
		case s.answers == nil:
			r.Unjudged = append(r.Unjudged, Unjudged{s.name, s.problem})
		case moves < enoughPositions:
			cause := fmt.Sprintf("it gave orders in only %d of the positions; %s", moves, s.problem)
			r.Unjudged = append(r.Unjudged, Unjudged{s.name, strings.TrimSuffix(cause, "; ")})
		default:
			original = append(original, s)
		}
		if s.files != "" && !isUnchanged {
			changed = append(changed, s)
		}
	}

	var strong []Evidence
	hasCopy := map[*subject]bool{}
	for _, same := range groupBy(changed, func(s *subject) string { return s.files }) {
		if len(same) > 1 {
			strong, hasCopy[same[0]] = append(strong, Evidence{Kind: sameFiles, Bots: names(same)}), true
		}
	}
	styles := stylesOf(positions, original, known)
	for i, a := range styles {
		for _, b := range styles[i:] {
			e, percent := compare(a, b)
			isSame := a == b && len(a.members) > 1
			isSimilar := a != b && percent >= similarPercent && e.Unusual >= enoughPositions
			switch {
			case !isSame && !isSimilar:
			case percent >= twinPercent && e.Unusual >= enoughPositions && e.Caveat == "",
				isSame && slices.ContainsFunc(a.members, func(s *subject) bool { return hasCopy[s] }):
				strong = append(strong, e)
			default:
				r.Similar = append(r.Similar, e)
			}
		}
	}
	r.Twins = connect(strong)
	return r
}

// modelOf returns any known bot that an entrant has the files of, or plays just as. Only the starter's
// play is taken for unchanged files, as to play as another bot may be the assignment.
func modelOf(s *subject, known []*subject) (model *subject, isUnchanged bool) {
	if i := slices.IndexFunc(known, func(k *subject) bool { return k.files != "" && k.files == s.files }); i >= 0 {
		return known[i], true
	}
	i := slices.IndexFunc(known, func(k *subject) bool { return slices.Equal(s.answers, k.answers) })
	if i < 0 || countMoves(s.answers) < enoughPositions {
		return nil, false
	}
	return known[i], known[i].name == starterName
}

func countMoves(answers []answer) (n int) {
	for _, a := range answers {
		if a.isMove() {
			n++
		}
	}
	return n
}

func stylesOf(positions []*engine.State, entrants, known []*subject) (styles []*style) {
	for _, same := range groupBy(entrants, func(s *subject) string { return fmt.Sprint(s.answers) }) {
		styles = append(styles, &style{members: same, answers: same[0].answers, unusual: make([]bool, len(positions))})
	}
	few, ownMoves := max(4, len(styles)/10), make([]int, len(styles))
	for p := range positions {
		voices := map[answer]int{}
		for _, s := range styles {
			voices[s.answers[p]]++
		}
		for i, s := range styles {
			isKnown := func(k *subject) bool { return k.answers != nil && k.answers[p] == s.answers[p] }
			if s.answers[p].isMove() && !slices.ContainsFunc(known, isKnown) {
				ownMoves[i]++
				s.unusual[p] = voices[s.answers[p]] <= few
			}
		}
	}
	for i, s := range styles {
		if params, found := fitStarter(positions, s.answers); found {
			s.caveat = fmt.Sprintf("the starter plays so with RESERVE %d and REACH %d", params.Reserve, params.Reach)
		} else if 100*ownMoves[i] < ownPercent*countMoves(s.answers) {
			s.caveat = "a small edit of a starter or a bundled bot plays so"
		}
	}
	return styles
}

// fitStarter looks for the numbers with which the starter gives all the answers.
func fitStarter(positions []*engine.State, answers []answer) (starter.Params, bool) {
	const mostReserve, longestTrip = 50, 40
	refuter := 0 // The position that refuted the last numbers will probably refute the next.
	for reserve := range mostReserve + 1 {
		for reach := range longestTrip + 1 {
			params, agreed := starter.Params{Reserve: reserve, Reach: reach}, 0
			for answers[refuter] == unanswered || answers[refuter] == answerOf(params.Orders(positions[refuter])) {
				if agreed, refuter = agreed+1, (refuter+1)%len(positions); agreed == len(positions) {
					return params, true
				}
			}
		}
	}
	return starter.Params{}, false
}

// compare sets two styles, or one, side by side in the positions that both answered. It also
// returns in how many of those where either is unusual they agree.
func compare(a, b *style) (e Evidence, percent int) {
	e = Evidence{Kind: sameOrders, Bots: names(a.members), Agreement: &Agreement{Caveat: cmp.Or(a.caveat, b.caveat)}}
	if a != b {
		e.Kind, e.Bots = similarOrders, []string{a.members[0].name, b.members[0].name}
	}
	eitherUnusual := 0
	for p, first := range a.answers {
		second := b.answers[p]
		if first == unanswered || second == unanswered || !first.isMove() && !second.isMove() {
			continue
		}
		e.Positions++
		if a.unusual[p] || b.unusual[p] {
			eitherUnusual++
		}
		if first == second {
			if e.Same++; a.unusual[p] {
				e.Unusual++
			}
		}
	}
	return e, 100 * e.Unusual / max(1, eitherUnusual)
}

// connect puts the evidence that shares a bot in one group.
func connect(evidence []Evidence) []Group {
	groups := []Group{}
	for _, e := range evidence {
		var joined Group
		groups = slices.DeleteFunc(groups, func(g Group) bool {
			sharesBot := slices.ContainsFunc(e.Bots, func(name string) bool { return slices.Contains(g.Bots, name) })
			if sharesBot {
				joined.Bots, joined.Evidence = append(joined.Bots, g.Bots...), append(joined.Evidence, g.Evidence...)
			}
			return sharesBot
		})
		bots := slices.Compact(slices.Sorted(slices.Values(append(joined.Bots, e.Bots...))))
		groups = append(groups, Group{bots, append(joined.Evidence, e)})
	}
	slices.SortFunc(groups, func(a, b Group) int { return slices.Compare(a.Bots, b.Bots) })
	return groups
}

// groupBy keeps the order of the list, both among the groups and within each.
func groupBy[T any](list []T, key func(T) string) (groups [][]T) {
	places := map[string]int{}
	for _, item := range list {
		k := key(item)
		if _, seen := places[k]; !seen {
			places[k], groups = len(groups), append(groups, nil)
		}
		groups[places[k]] = append(groups[places[k]], item)
	}
	return groups
}

func names(subjects []*subject) (list []string) {
	for _, s := range subjects {
		list = append(list, s.name)
	}
	return list
}

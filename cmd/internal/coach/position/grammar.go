package position

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/planetwars/planetwars/engine"
)

// Examples shows each kind of expectation.
const Examples = `   # expect: holds planet 3
   # expect: takes planet 5 within 10 turns against max2
   # expect: owns planet 5 after 20 turns
   # expect: attacks planet 5
   # expect: does not attack planet 7 for 5 turns
   # expect: sends at least 20 ships from planet 1 to planet 3
   # expect: keeps at least 30 ships on planet 1
   # expect: waits
   # expect: wins against rage
   # expect: does not lose against champion`

var errWording = errors.New("this is not understood as one expectation")

// A form is one way to word a goal.
type form struct {
	pattern      *regexp.Regexp
	prepositions []string // They are those that may lead its span.
	goal         func(parts) goal
}

// parts are what a form's pattern found.
type parts struct {
	planet, source int // Either may be anyPlanet.
	bound          string
	ships          int
}

// placeholders are the capitals in the forms. ALL is a list of planets, and ANY is one
// that may also be joined by "or", which is unambiguous only after a negation. Numbers
// have at most nine digits, so that they convert.
var placeholders = strings.NewReplacer(
	"ALL", `(?:planets? ?)?(?P<planets>\d{1,9}(?:(?:, ?|,? and )(?:planet )?\d{1,9})*)`,
	"ANY", `(?:planets? ?)?(?P<planets>\d{1,9}(?:(?:, ?|,? (?:and|or|nor) )(?:planet )?\d{1,9})*)`,
	"SOURCE", `(?:planet ?)?(?P<source>\d{1,9})`,
	"AMOUNT", `(?:(?P<bound>at least|at most|exactly) )?(?P<ships>\d{1,9})(?: ships?)?`,
	"LEAST", `(?:at least )?(?P<ships>\d{1,9}) ships?`,
	"NOTHING", `(?:not sends?(?: ships| any ships| anything)?|sends? (?:no ships|nothing))`,
)

func newForm(pattern, prepositions string, goal func(parts) goal) form {
	return form{regexp.MustCompile("^(?:" + placeholders.Replace(pattern) + ")$"), strings.Fields(prepositions), goal}
}

// The first form that fits is taken. A list of planets gives a goal for each. They are
// compiled on first use, since every start of a bundled bot would otherwise pay for that.
var forms = sync.OnceValue(func() []form {
	return []form{
		newForm(`(?:holds?|keeps?|defends?|saves?) ALL|not loses? ANY`, "for", func(p parts) goal { return holds{p.planet} }),
		newForm(`(?:takes?|captures?|conquers?|snipes?) ALL`, "within", func(p parts) goal { return takes{p.planet} }),
		newForm(`(?:owns?|holds?) ALL`, "after", func(p parts) goal { return owns{p.planet} }),
		newForm(`owns? ALL`, "for", func(p parts) goal { return holds{p.planet} }),
		newForm(`owns? ALL`, "within", func(p parts) goal { return takes{p.planet} }),
		newForm(`attacks? ALL(?: from SOURCE)?`, "within", func(p parts) goal {
			return sends{from: p.source, to: p.planet, least: 1, most: anyNumber, attack: true}
		}),
		newForm(`not attacks? ANY(?: from SOURCE)?|(?:ignores?|avoids?) ALL|leaves? ALL alone`, "for within", func(p parts) goal {
			return sends{from: p.source, to: p.planet, attack: true}
		}),
		newForm(`reinforces? ALL(?: from SOURCE)?|sends?(?: ships)?(?: from SOURCE)? to ALL|sends?(?: ships)? to ALL from SOURCE|sends? ships from SOURCE`, "within", func(p parts) goal {
			return sends{from: p.source, to: p.planet, least: 1, most: anyNumber}
		}),
		newForm(`not reinforces? ANY|NOTHING(?: from SOURCE)?(?: to ANY)?|waits?|do(?:es)? nothing|gives? no orders|not moves?`, "for within", func(p parts) goal {
			return sends{from: p.source, to: p.planet}
		}),
		newForm(`sends? AMOUNT(?: from SOURCE)?(?: to ALL)?|sends? AMOUNT to ALL from SOURCE`, "for within", sendsAmount),
		newForm(`(?:keeps?|leaves?) LEAST (?:on|at) ALL`, "for", func(p parts) goal { return keeps{p.planet, p.ships} }),
		newForm(`wins?(?: the game)?`, "within", func(parts) goal { return wins{} }),
		newForm(`not loses?(?: the game)?`, "for within", func(parts) goal { return wins{orDraws: true} }),
		newForm(`wins? or draws?|draws? or wins?|at least draws?`, "", func(parts) goal { return wins{orDraws: true} }),
	}
})

func sendsAmount(p parts) goal {
	g := sends{from: p.source, to: p.planet, least: p.ships, most: p.ships}
	switch p.bound {
	case "at least":
		g.most = anyNumber
	case "at most":
		g.least = 0
	}
	return g
}

// parse returns the expectations in the words after "expect:", not yet fitted to their map.
func parse(words string, origin engine.Origin) ([]expectation, error) {
	p, err := splitPhrase(words, origin)
	if err != nil {
		return nil, err
	}
	goals := p.goals()
	if goals == nil {
		return nil, errWording
	}
	var rival opponent
	if p.opponent != "" {
		if rival, err = parseOpponent(p.opponent); err != nil {
			return nil, err
		}
	} else if _, isResult := goals[0].(wins); isResult {
		return nil, errors.New(`name an opponent, as in "against rage"`)
	}
	expectations := make([]expectation, len(goals))
	for i, g := range goals {
		expectations[i] = expectation{goal: g, opponent: rival, turns: p.turns}
	}
	return expectations, nil
}

// goals returns nil if no form fits the phrase.
func (p phrase) goals() []goal {
	for _, f := range forms() {
		if f.pattern.MatchString(p.goal) && (p.preposition == "" || slices.Contains(f.prepositions, p.preposition)) {
			return f.goals(p.goal)
		}
	}
	return nil
}

var number = regexp.MustCompile(`\d+`)

func (f form) goals(words string) (goals []goal) {
	found := parts{source: anyPlanet}
	planets := []int{anyPlanet}
	for i, match := range f.pattern.FindStringSubmatch(words) {
		if match == "" {
			continue
		}
		switch f.pattern.SubexpNames()[i] {
		case "planets":
			planets = numbers(match)
		case "source":
			found.source = numbers(match)[0]
		case "ships":
			found.ships = numbers(match)[0]
		case "bound":
			found.bound = match
		}
	}
	for _, planet := range planets {
		found.planet = planet
		goals = append(goals, f.goal(found))
	}
	return goals
}

func numbers(words string) (all []int) {
	for _, digits := range number.FindAllString(words, -1) {
		n, _ := strconv.Atoi(digits) // The patterns keep it in range.
		all = append(all, n)
	}
	return all
}

package analysis

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/bots/champion/review"
	"github.com/planetwars/planetwars/engine"
)

// A witness reads the words of a reason, and checks each claim by playing both moves in the
// engine. It uses no forecast, and nothing that wrote the words.
type witness struct {
	Mistake
	state     *engine.State // The player is [engine.Me].
	turnLimit int
}

// A claim is a form of sentence, and whether the sentence is true, given its parts.
type claim struct {
	form   *regexp.Regexp
	kinds  []Kind // A second sentence belongs to one of these.
	isTrue func(w witness, parts []string) bool
}

const anyPlanet = `((?:neutral|its own|the enemy's) planet \d+)`

var faultClaims = []claim{
	{form: regexp.MustCompile(`^Left (\d+) ships? idle on planet (\d+), instead of sending (?:it|them) to ` + anyPlanet + `$`), isTrue: func(w witness, p []string) bool {
		ships, source, target := atoi(p[1]), atoi(p[2]), w.planetNamed(p[3])
		return w.atHome(w.Played, source) >= ships && sentOn(w.Played, source, target) == 0 && sentOn(w.Better, source, target) == ships &&
			w.Order == [3]int{source, target, ships}
	}},
	{form: regexp.MustCompile(`^Sent (\d+) ships? from planet (\d+) to ` + anyPlanet + `, instead of keeping (?:it|them|(\d+) of them) at home$`), isTrue: func(w witness, p []string) bool {
		ships, source, target := atoi(p[1]), atoi(p[2]), w.planetNamed(p[3])
		kept := ships
		if p[4] != "" {
			kept = atoi(p[4])
		}
		return sentOn(w.Played, source, target) == ships && sentOn(w.Better, source, target) == ships-kept &&
			w.atHome(w.Better, source) >= w.atHome(w.Played, source)+kept && w.Order == [3]int{source, target, ships}
	}},
	{form: regexp.MustCompile(`^Sent (\d+) ships? from planet (\d+) to ` + anyPlanet + `, instead of (\d+)(?: to ` + anyPlanet + `)?$`), isTrue: func(w witness, p []string) bool {
		source, target := atoi(p[2]), w.planetNamed(p[3])
		played, better := [3]int{source, target, atoi(p[1])}, [3]int{source, target, atoi(p[4])}
		if p[5] != "" {
			better[1] = w.planetNamed(p[5])
		}
		return sentOn(w.Played, source, target) == played[2] && sentOn(w.Better, source, target) != played[2] &&
			sentOn(w.Better, source, better[1]) == better[2] && sentOn(w.Played, source, better[1]) < better[2] && (w.Order == played || w.Order == better)
	}},
}

var evidenceClaims = []claim{
	{
		regexp.MustCompile(`^With no more orders, the played move (.* planet (\d+).*), while the better move (.*)$`),
		[]Kind{Abandoned, Undefended, MissedCapture, TooFew, Overreach},
		func(w witness, p []string) bool {
			played, better := strings.Replace(p[1], "planet "+p[2], "it", 1), p[3]
			return atoi(p[2]) == w.Planet && played == w.story(w.Played) && better == w.story(w.Better) && w.fitsKind(played, better)
		},
	},
	{regexp.MustCompile(`^It needed (\d+) to secure planet (\d+), and sent (\d+)$`), []Kind{TooFew}, func(w witness, p []string) bool {
		more := atoi(p[1]) - atoi(p[3])
		return atoi(p[2]) == w.Planet && sentOn(w.Played, -1, w.Planet) == atoi(p[3]) && w.story(w.Played) == "does not take it" &&
			w.winsWithMore(more) && !w.winsWithMore(more-1)
	}},
	{regexp.MustCompile(`^The enemy could answer in time, and had planet (\d+) in (\d+) of (\d+) playouts$`), []Kind{Overreach}, func(w witness, p []string) bool {
		falls := w.falls(w.Played, atoi(p[3]))
		return atoi(p[1]) == w.Planet && w.ownerAtEnd(w.state, w.Played) == engine.Me && falls == atoi(p[2]) && 2*falls > atoi(p[3])
	}},
	{regexp.MustCompile(`^The enemy had planet (\d+) in (\d+) of (\d+) playouts, against (\d+) after the better move$`), []Kind{Exposed, Misplaced}, func(w witness, p []string) bool {
		played, better := w.falls(w.Played, atoi(p[3])), w.falls(w.Better, atoi(p[3]))
		return atoi(p[1]) == w.Planet && played == atoi(p[2]) && better == atoi(p[4]) && played > better &&
			(w.Kind == Misplaced || w.ownerAtEnd(w.state, w.Played) == engine.Me)
	}},
	{
		regexp.MustCompile(`^Planet (\d+) cost (\d+) ships? and, with a growth of (\d+), .ould not repay that (?:for (\d+) turns?|before the end of the game)$`),
		[]Kind{DearNeutral},
		func(w witness, p []string) bool {
			repaid := w.turnsToRepay()
			return atoi(p[1]) == w.Planet && w.state.Planets[w.Planet] == engine.Planet{Ships: atoi(p[2])} && w.state.Board.Growth(w.Planet) == atoi(p[3]) &&
				repaid == atoi(p[4]) && w.ownerAtEnd(w.state, w.Played) == engine.Me && w.ownerAtEnd(w.state, w.Better) == engine.Neutral
		},
	},
	{regexp.MustCompile(`^The better move came out ahead in (\d+) of (\d+) playouts$`), []Kind{Misplaced}, func(w witness, p []string) bool {
		e := newExamination(newJudge(w.turnLimit), w.state, usualBudget.suspects)
		played, _ := e.try(context.Background(), candidate{orders: w.Played}, fullDepth.heats, atoi(p[2]))
		better, _ := e.try(context.Background(), candidate{orders: w.Better}, fullDepth.heats, atoi(p[2]))
		return better.winsOver(played) == atoi(p[1]) && 2*atoi(p[1]) > atoi(p[2])
	}},
}

// check returns the forms of the reason's two sentences, or what is wrong with it.
func (w witness) check() (forms [2]string, err error) {
	sentences := strings.Split(strings.TrimSuffix(w.Why, "."), ". ")
	if len(sentences) != 2 {
		return forms, fmt.Errorf("it has %d sentences", len(sentences))
	}
	for i, claims := range [][]claim{faultClaims, evidenceClaims} {
		sentence := thousands.ReplaceAllString(sentences[i], "$1")
		known := slices.IndexFunc(claims, func(c claim) bool { return c.form.MatchString(sentence) })
		if known < 0 {
			return forms, fmt.Errorf("no claim has the form of %q", sentence)
		}
		c := claims[known]
		if c.kinds != nil && !slices.Contains(c.kinds, w.Kind) || !c.isTrue(w, c.form.FindStringSubmatch(sentence)) {
			return forms, fmt.Errorf("it is false that %q, in a mistake of the kind %s", sentence, w.Kind)
		}
		forms[i] = c.form.String()
	}
	return forms, nil
}

var thousands = regexp.MustCompile(`,(\d)`)

// fitsKind reports whether two stories of the planet show what the kind says of the played move.
func (w witness) fitsKind(played, better string) bool {
	isSent := sentOn(w.Played, -1, w.Planet) > 0
	playedHasIt, betterHasIt := w.ownerAtEnd(w.state, w.Played) == engine.Me, w.ownerAtEnd(w.state, w.Better) == engine.Me
	isSaved := strings.HasPrefix(played, "loses") && better == "keeps it"
	isTaken := !playedHasIt && betterHasIt && strings.Contains(better, "takes")
	return map[Kind]bool{
		Abandoned:     isSaved && w.atHome(w.Played, w.Planet) < w.atHome(w.Better, w.Planet),
		Undefended:    isSaved && sentOn(w.Played, -1, w.Planet) < sentOn(w.Better, -1, w.Planet),
		MissedCapture: isTaken,
		TooFew:        isTaken && isSent && sentOn(w.Played, -1, w.Planet) < sentOn(w.Better, -1, w.Planet),
		Overreach:     isSent && !playedHasIt && strings.Contains(played, "loses"),
	}[w.Kind]
}

// follow plays a move and then no more orders, and shows the planet after each turn.
func (w witness) follow(start *engine.State, orders []engine.Order, see func(turns int, p engine.Planet)) {
	for s := start.Clone(); s.Turn < w.turnLimit; orders = nil {
		if err := s.Step(orders, nil); err != nil {
			panic(err)
		}
		see(s.Turn-start.Turn, s.Planets[w.Planet])
	}
}

func (w witness) ownerAtEnd(s *engine.State, orders []engine.Order) engine.Player {
	owner := s.Planets[w.Planet].Owner
	w.follow(s, orders, func(_ int, p engine.Planet) { owner = p.Owner })
	return owner
}

// story tells what a move does with the planet.
func (w witness) story(orders []engine.Order) string {
	isOurs := w.state.Planets[w.Planet].Owner == engine.Me
	var events []string
	w.follow(w.state, orders, func(turns int, p engine.Planet) {
		when := fmt.Sprintf(" it in %d turns", turns)
		if turns == 1 {
			when = " it in 1 turn"
		}
		switch {
		case isOurs && p.Owner != engine.Me:
			events = append(events, "loses"+when)
		case !isOurs && p.Owner == engine.Me && events == nil:
			events = append(events, "takes"+when)
		case !isOurs && p.Owner == engine.Me:
			events = append(events, "retakes"+when)
		}
		isOurs = p.Owner == engine.Me
	})
	switch last := len(events) - 1; {
	case last > 0:
		return strings.Join(events[:last], ", ") + " and " + events[last]
	case last == 0:
		return events[0]
	case isOurs:
		return "keeps it"
	}
	return "does not take it"
}

// winsWithMore reports whether the played move takes the planet if its last fleet there is larger.
func (w witness) winsWithMore(ships int) bool {
	extra := engine.Fleet{Owner: engine.Me, Ships: ships, Destination: w.Planet}
	for _, o := range w.Played {
		if trip := w.state.Board.Distance(o.Source, w.Planet); o.Destination == w.Planet && trip > extra.Trip {
			extra.Source, extra.Trip, extra.Remaining = o.Source, trip, trip
		}
	}
	s := w.state.Clone()
	s.Fleets = append(s.Fleets, extra)
	return w.ownerAtEnd(s, w.Played) == engine.Me
}

// turnsToRepay returns when the planet has grown as many ships as it cost, or 0 for never.
func (w witness) turnsToRepay() (repaid int) {
	owed, isOurs := w.state.Planets[w.Planet].Ships, false
	w.follow(w.state, w.Played, func(turns int, p engine.Planet) {
		if isOurs && repaid == 0 {
			if owed -= w.state.Board.Growth(w.Planet); owed <= 0 {
				repaid = turns
			}
		}
		isOurs = p.Owner == engine.Me
	})
	return repaid
}

// falls counts the playouts of a move in which the enemy gets the planet.
func (w witness) falls(orders []engine.Order, playouts int) (falls int) {
	adviser := review.NewAdviser(w.turnLimit)
	for n := range playouts {
		s, styles := w.state.Clone(), numberedCast(fullDepth.heats+n)
		for turn := range fullDepth.turns {
			if _, over := s.Outcome(w.turnLimit); over {
				break
			}
			ours := orders
			if turn > 0 {
				ours = adviser.Orders(s, styles.ours)
			}
			if err := s.Step(ours, adviser.Orders(viewOf(s, engine.Enemy), styles.theirs)); err != nil {
				panic(err)
			}
		}
		if w.ownerAtEnd(s, nil) == engine.Enemy {
			falls++
		}
	}
	return falls
}

// planetNamed returns the number in words such as "neutral planet 7", or a number that no planet
// has if they give the wrong owner.
func (w witness) planetNamed(words string) int {
	whose, number, _ := strings.Cut(words, " planet ")
	owners := map[string]engine.Player{"neutral": engine.Neutral, "its own": engine.Me, "the enemy's": engine.Enemy}
	if w.state.Planets[atoi(number)].Owner != owners[whose] {
		return len(w.state.Planets)
	}
	return atoi(number)
}

func (w witness) atHome(orders []engine.Order, planet int) int {
	return w.state.Planets[planet].Ships - sentOn(orders, planet, -1)
}

// sentOn counts the ships on a route. An end of -1 is any planet.
func sentOn(orders []engine.Order, source, destination int) (ships int) {
	for _, o := range orders {
		if (source < 0 || o.Source == source) && (destination < 0 || o.Destination == destination) {
			ships += o.Ships
		}
	}
	return ships
}

// atoi takes digits, or nothing for 0.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

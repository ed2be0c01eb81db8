package analysis

import (
	"fmt"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
)

// A fate is what becomes of a planet for [engine.Me], if no more orders are given.
type fate struct {
	startsOurs bool
	changes    []int // After each of these numbers of turns, it is won or lost.
}

func fateOf(future *forecast.Forecast, planet, turnsLeft int) fate {
	f := fate{startsOurs: future.At(planet, 0).Owner == engine.Me}
	for turn, after := range future.Landings(planet) {
		if turn <= turnsLeft && (after.Owner == engine.Me) != f.endsOurs() {
			f.changes = append(f.changes, turn)
		}
	}
	return f
}

func (f fate) endsOurs() bool  { return f.startsOurs == (len(f.changes)%2 == 0) }
func (f fate) isKept() bool    { return f.startsOurs && len(f.changes) == 0 }
func (f fate) neverOurs() bool { return !f.startsOurs && len(f.changes) == 0 }

// describe returns what a move does, as in "loses it in 3 turns and retakes it in 7 turns".
// The first verb has the given object.
func (f fate) describe(object string) string {
	switch {
	case f.isKept():
		return "keeps " + object
	case f.neverOurs():
		return "does not take " + object
	}
	var events []string
	for i, turns := range f.changes {
		verb := "retakes"
		if f.startsOurs == (i%2 == 0) {
			verb = "loses"
		} else if i == 0 {
			verb = "takes"
		}
		events = append(events, fmt.Sprintf("%s %s in %s", verb, object, text.Count(turns, "turn")))
		object = "it"
	}
	if last := len(events) - 1; last > 0 {
		return strings.Join(events[:last], ", ") + " and " + events[last]
	}
	return events[0]
}

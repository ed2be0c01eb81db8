package analysis

import (
	"cmp"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A reason is one true thing that was wrong with a move.
type reason struct {
	kind   Kind
	planet int
	ships  int    // It costs about so many, which ranks it among others.
	words  string // They are whole sentences.
}

// A comparison sets the move that [engine.Me] played beside a better one. What it says of
// fleets in flight is exact. What it says of the enemy's later moves is a count of playouts.
type comparison struct {
	state          *engine.State
	turnsLeft      int
	idle           *forecast.Forecast // It is the future if no order had been given.
	played, better move
}

// A move is a trial, with the future as its orders leave it.
type move struct {
	*trial
	future *forecast.Forecast
}

func newMove(s *engine.State, t *trial) move {
	m := move{t, forecast.New(s)}
	for _, o := range t.orders {
		m.future.Launch(o)
	}
	return m
}

// explain says what was wrong with the ships that a move sent, and what it let happen
// elsewhere. The kind is that of the first, unless it is vague or a planet falls for certain.
func explain(s *engine.State, turnsLeft int, played, better *trial) reason {
	c := comparison{s, turnsLeft, forecast.New(s), newMove(s, played), newMove(s, better)}
	sent, allowed := c.weightiest(c.faultInSending), c.weightiest(c.faultInAllowing)
	isPlain := sent.ships > 0 && sent.kind != Misplaced // It is a fault in itself.
	switch {
	case isPlain && (allowed.ships == 0 || allowed.planet == sent.planet):
		return sent
	case allowed.ships == 0:
		allowed = c.misplacement()
	}
	if sent.ships == 0 {
		return allowed
	}
	both := allowed
	if isPlain && allowed.kind != Abandoned && allowed.kind != Undefended {
		both = sent
	}
	both.words = sent.words + " " + allowed.words
	return both
}

// weightiest returns the reason of most ships that find has for any planet.
func (c comparison) weightiest(find func(planet int) reason) reason {
	reasons := make([]reason, len(c.state.Planets))
	for planet := range reasons {
		reasons[planet] = find(planet)
	}
	return slices.MaxFunc(reasons, func(a, b reason) int { return cmp.Compare(a.ships, b.ships) })
}

// finalOwner returns whose a planet is once the fleets have landed, or the game is over.
func (c comparison) finalOwner(f *forecast.Forecast, planet int) engine.Player {
	return f.At(planet, c.turnsLeft).Owner
}

// firstTakenBy returns in how many turns a planet next passes to a player, or 0.
func (c comparison) firstTakenBy(player engine.Player, f *forecast.Forecast, planet int) int {
	owner := c.state.Planets[planet].Owner
	for turn, after := range f.Landings(planet) {
		if turn <= c.turnsLeft && after.Owner == player && owner != player {
			return turn
		}
		owner = after.Owner
	}
	return 0
}

func explainForfeit(kind replay.FaultKind) string {
	return "Forfeited the game: " + strings.ReplaceAll(string(kind), "_", " ") + "."
}

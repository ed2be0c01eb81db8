package position

import (
	"fmt"
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
)

// holds is met if the bot owns a planet after every turn.
type holds struct{ planet int }

func (g holds) String() string    { return fmt.Sprintf("holds planet %d", g.planet) }
func (holds) preposition() string { return "for" }
func (g holds) planets() []int    { return []int{g.planet} }

func (g holds) usualTurns(s scene) int {
	if s.opponent.isNobody() {
		return max(1, s.lastEnemyLanding(g.planet))
	}
	return allTurns
}

func (g holds) check(s scene) error {
	if s.start.Planets[g.planet].Owner != engine.Me {
		return fmt.Errorf(`%w; for one that it must capture, write "takes planet %d"`, notOurs(s, g.planet), g.planet)
	}
	if !s.opponentReaches(g.planet) && !slices.Contains(s.ownersIfDeserted(g.planet), engine.Enemy) {
		return unthreatened(s, g.planet)
	}
	return nil
}

func (g holds) judge(p play) (bool, string) {
	for s := range p.states() {
		if s.Planets[g.planet].Owner != engine.Me {
			return false, lostOn(s, g.planet)
		}
	}
	return true, describeLast(p, g.planet)
}

// takes is met if the bot owns a planet after any turn.
type takes struct{ planet int }

func (g takes) String() string     { return fmt.Sprintf("takes planet %d", g.planet) }
func (takes) preposition() string  { return "within" }
func (g takes) planets() []int     { return []int{g.planet} }
func (takes) usualTurns(scene) int { return allTurns }

func (g takes) check(s scene) error {
	if s.start.Planets[g.planet].Owner == engine.Me {
		return fmt.Errorf(`planet %d is the bot's already, so no bot can miss this; try "holds planet %[1]d" or "owns planet %[1]d after N turns"`, g.planet)
	}
	turn := slices.Index(s.ownersIfDeserted(g.planet), engine.Me) + 1
	s.turns = turn // The opponent must interfere by then.
	if turn > 0 && !s.opponentReaches(g.planet) {
		return fmt.Errorf("fleets in flight take planet %d on turn %d, so no bot can miss this", g.planet, turn)
	}
	return nil
}

func (g takes) judge(p play) (bool, string) {
	for s := range p.states() {
		if s.Planets[g.planet].Owner == engine.Me {
			return true, fmt.Sprintf("It took planet %d on turn %d.", g.planet, s.Turn)
		}
	}
	return false, describeLast(p, g.planet)
}

// owns is met if the bot owns a planet after the last turn.
type owns struct{ planet int }

func (g owns) String() string     { return fmt.Sprintf("owns planet %d", g.planet) }
func (owns) preposition() string  { return "after" }
func (g owns) planets() []int     { return []int{g.planet} }
func (owns) usualTurns(scene) int { return allTurns }

func (g owns) check(s scene) error {
	if !s.opponentReaches(g.planet) && s.ownersIfDeserted(g.planet)[s.turns-1] == engine.Me {
		return unthreatened(s, g.planet)
	}
	return nil
}

func (g owns) judge(p play) (bool, string) {
	return p.last().Planets[g.planet].Owner == engine.Me, describeLast(p, g.planet)
}

// lostOn tells of a planet that fell on the turn that led to s.
func lostOn(s *engine.State, planet int) string {
	return fmt.Sprintf("It lost planet %d on turn %d, to an enemy with %s to spare.", planet, s.Turn, text.Count(s.Planets[planet].Ships, "ship"))
}

func describeLast(p play, planet int) string {
	s := p.last()
	return fmt.Sprintf("After %s, planet %d is %s.", text.Count(s.Turn, "turn"), planet, say.Planet(s.Planets[planet]))
}

func notOurs(s scene, planet int) error {
	if s.start.Planets[planet].Owner == engine.Neutral {
		return fmt.Errorf("planet %d is neutral", planet)
	}
	return fmt.Errorf(`planet %d is player 2's, and the bot is player 1 ("replay state --player 2" swaps the sides)`, planet)
}

func unthreatened(s scene, planet int) error {
	if s.opponent.isNobody() {
		return fmt.Errorf(`no fleet in flight can take planet %d in that time, so no bot can miss this; name an opponent, as in "against rage"`, planet)
	}
	return fmt.Errorf("%s cannot take planet %d within %s, so no bot can miss this", s.opponent, planet, text.Count(s.turns, "turn"))
}

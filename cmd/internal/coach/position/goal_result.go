package position

import (
	"fmt"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
)

// wins is met if the game ends within the turns, and the bot has won. With orDraws it is
// met unless the bot has lost by then.
type wins struct{ orDraws bool }

func (g wins) String() string {
	if g.orDraws {
		return "does not lose"
	}
	return "wins"
}

func (g wins) preposition() string {
	if g.orDraws {
		return "for"
	}
	return "within"
}

func (wins) planets() []int       { return nil }
func (wins) usualTurns(scene) int { return allTurns }

// check refuses a span so short that the bot keeps a planet whatever it does.
func (g wins) check(s scene) error {
	if !g.orDraws || s.lasts {
		return nil
	}
	for planet, p := range s.start.Planets {
		if p.Owner == engine.Me && (holds{planet}).check(s) != nil {
			return unthreatened(s, planet)
		}
	}
	return nil
}

func (g wins) judge(p play) (bool, string) {
	s := p.last()
	score := fmt.Sprintf("after %s, with %s to the enemy's %s",
		text.Count(s.Turn, "turn"), text.Count(s.Ships(engine.Me), "ship"), text.Number(s.Ships(engine.Enemy)))
	switch outcome, over := s.Outcome(p.game.Rules.Turns); {
	case !over:
		return g.orDraws, "The game was not over " + score + "."
	case outcome.Winner == engine.Me:
		return true, "It won " + score + "."
	case outcome.Winner == engine.Neutral:
		return g.orDraws, "It drew " + score + "."
	}
	return false, "It lost " + score + "."
}

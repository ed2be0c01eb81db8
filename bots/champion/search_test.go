package champion

import (
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
)

// winnerWith plays a game at some effort against a champion that does not search.
func winnerWith(t *testing.T, s *engine.State, effort int) engine.Player {
	t.Helper()
	setup := engine.Setup{Turns: 60}
	ours, theirs := New(setup, effort), New(setup, 1)
	for s = s.Clone(); ; {
		theirView := s.Clone()
		theirView.SwapSides()
		orders, _ := ours.Play(t.Context(), s.Clone())
		reply, _ := theirs.Play(t.Context(), theirView)
		if err := s.Step(orders, reply); err != nil {
			t.Fatal(err)
		}
		if outcome, over := s.Outcome(setup.Turns); over {
			return outcome.Winner
		}
	}
}

func TestPositionsThatOnlyTheSearchSolves(t *testing.T) {
	for name, text := range map[string]string{
		"attack, where waiting loses":   "P 9 0 1 50 1\nP 8 1 2 25 4\nP 10 5 0 15 3\nP 7 6 1 40 3\nP 7 3 2 50 5",
		"attack a stronger planet":      "P 3 4 1 30 2\nP 1 0 2 55 1\nP 4 5 0 20 3\nP 12 0 1 10 4",
		"send ships to a dear neutral":  "P 11 6 1 40 4\nP 2 5 2 45 5\nP 7 2 0 10 1\nP 5 4 0 40 5",
		"expand, where attacking loses": "P 7 0 1 20 1\nP 12 2 2 25 5\nP 1 3 0 20 4\nP 0 1 1 50 2\nP 11 5 1 5 2",
	} {
		s, err := protocol.Parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if winnerWith(t, s, 1) != engine.Enemy {
			t.Errorf("%s: the planner alone no longer loses, so the position tests nothing", name)
		}
		if winnerWith(t, s, 20) != engine.Me {
			t.Errorf("%s: the search does not win", name)
		}
	}
}

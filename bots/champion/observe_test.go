package champion

import (
	"slices"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
)

func TestObservingTeachesAsMuchAsPlaying(t *testing.T) {
	if testing.Short() {
		t.Skip("it searches 40 turns twice")
	}
	arena, err := maps.Load("map6")
	if err != nil {
		t.Fatal(err)
	}
	const effort, turns = 20, 40
	setup := engine.Setup{Turns: engine.DefaultTurns}
	player, enemy := New(setup, effort), New(setup, 3)
	var earlier []*engine.State
	memoryMattered := false
	for s := arena.Start.Clone(); s.Turn < turns; {
		observer := New(setup, effort)
		for _, seen := range earlier {
			observer.(Observer).Observe(t.Context(), seen)
		}
		want, _ := player.Play(t.Context(), s.Clone())
		if got, _ := observer.Play(t.Context(), s.Clone()); !slices.Equal(got, want) {
			t.Fatalf("on turn %d, one that observed plays %v, and one that played %v", s.Turn+1, got, want)
		}
		if !memoryMattered {
			fresh, _ := New(setup, effort).Play(t.Context(), s.Clone())
			memoryMattered = !slices.Equal(fresh, want)
		}

		earlier = append(earlier, s.Clone())
		theirView := s.Clone()
		theirView.SwapSides()
		reply, _ := enemy.Play(t.Context(), theirView)
		if err := s.Step(want, reply); err != nil {
			t.Fatal(err)
		}
	}
	if !memoryMattered {
		t.Error("one with no memory makes the same moves, so this game shows nothing")
	}
}

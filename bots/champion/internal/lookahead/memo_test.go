package lookahead

import (
	"context"
	"reflect"
	"testing"

	"github.com/planetwars/planetwars/bots/champion/internal/planner"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
)

func TestAMemoKeepsAPlanForTwoTurnsAndCountsItsWork(t *testing.T) {
	var m memo
	pl, w, s := planner.New(engine.DefaultTurns), planner.DefaultWeights(), maps.Generate(1).Start
	plan, features := pl.Describe(s, &w)
	work := pl.Work()
	want := description{plan.Orders, features, work}
	for turn, wantSaved := range []int{0, work, work} {
		m.startTurn()
		if got := m.describe(t.Context(), pl, s.Clone(), &w); !reflect.DeepEqual(got, want) || m.recalledWork != wantSaved {
			t.Errorf("turn %d: got %v, having saved %d; want %v and %d", turn, got, m.recalledWork, want, wantSaved)
		}
	}
}

func TestAMemoTellsQuestionsApart(t *testing.T) {
	start := maps.Generate(1).Start.Clone()
	start.Fleets = []engine.Fleet{{Owner: engine.Me, Ships: 5, Source: 1, Destination: 2, Trip: 9, Remaining: 3}}
	for name, change := range map[string]func(*engine.State, *planner.Weights){
		"weights":     func(_ *engine.State, w *planner.Weights) { w.Horizon++ },
		"board":       func(s *engine.State, _ *planner.Weights) { s.Board = maps.Generate(1).Start.Board },
		"turn":        func(s *engine.State, _ *planner.Weights) { s.Turn++ },
		"garrison":    func(s *engine.State, _ *planner.Weights) { s.Planets[0].Ships++ },
		"owner":       func(s *engine.State, _ *planner.Weights) { s.Planets[0].Owner = engine.Me },
		"fleet owner": func(s *engine.State, _ *planner.Weights) { s.Fleets[0].Owner = engine.Enemy },
		"fleet size":  func(s *engine.State, _ *planner.Weights) { s.Fleets[0].Ships++ },
		"destination": func(s *engine.State, _ *planner.Weights) { s.Fleets[0].Destination++ },
		"landing":     func(s *engine.State, _ *planner.Weights) { s.Fleets[0].Remaining++ },
	} {
		var m memo
		m.startTurn()
		pl, w, s := planner.New(engine.DefaultTurns), planner.DefaultWeights(), start.Clone()
		m.describe(t.Context(), pl, s, &w)
		change(s, &w)
		m.describe(t.Context(), pl, s, &w)
		if m.recalledWork > 0 {
			t.Errorf("a plan was recalled despite another %s", name)
		}
	}
}

func TestAMemoDropsAPlanThatWasCutShort(t *testing.T) {
	var m memo
	m.startTurn()
	pl, w, s := planner.New(engine.DefaultTurns), planner.DefaultWeights(), maps.Generate(1).Start
	late, cancel := context.WithCancel(t.Context())
	cancel()
	pl.Stop = late.Done()
	m.describe(late, pl, s, &w)

	pl.Stop = nil
	if got, want := m.describe(t.Context(), pl, s, &w).orders, pl.Quick(s, &w).Orders; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

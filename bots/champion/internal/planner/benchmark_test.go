package planner

import (
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
)

// playGame returns what both sides see on each turn of a game between planners.
func playGame(tb testing.TB, start *engine.State, ours, theirs *Weights, turns int) (views []*engine.State) {
	tb.Helper()
	pl := New(engine.DefaultTurns)
	for s := start.Clone(); s.Turn <= turns && s.Alive(engine.Me) && s.Alive(engine.Enemy); {
		ourView, theirView := s.Clone(), s.Clone()
		theirView.SwapSides()
		views = append(views, ourView, theirView)
		if err := s.Step(pl.Quick(ourView, ours).Orders, pl.Quick(theirView, theirs).Orders); err != nil {
			tb.Fatal(err)
		}
	}
	return views
}

// benchmarkGames times a call on each position of ten games, in order.
func benchmarkGames(b *testing.B, plan func(*Planner, *engine.State, *Weights)) {
	w, pl := DefaultWeights(), New(engine.DefaultTurns)
	hurried := w // Equal weights would play a mirrored game.
	hurried.OurDelay = 1
	var states []*engine.State
	for seed := range uint64(10) {
		states = append(states, playGame(b, maps.Generate(1+seed).Start, &w, &hurried, 120)...)
	}
	b.ReportAllocs()
	for b.Loop() {
		for _, s := range states {
			plan(pl, s, &w)
		}
	}
	b.ReportMetric(float64(b.N*len(states))/b.Elapsed().Seconds(), "positions/s")
}

func BenchmarkQuick(b *testing.B) {
	benchmarkGames(b, func(pl *Planner, s *engine.State, w *Weights) { pl.Quick(s, w) })
}

func BenchmarkAlternatives(b *testing.B) {
	benchmarkGames(b, func(pl *Planner, s *engine.State, w *Weights) { pl.Alternatives(s, w, 8) })
}

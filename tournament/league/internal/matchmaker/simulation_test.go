package matchmaker_test

import (
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/planetwars/planetwars/tournament/league/internal/matchmaker"
	"github.com/planetwars/planetwars/tournament/league/internal/simulation"
)

func TestSavesAThirdOfTheGamesInAWideField(t *testing.T) {
	const trials = 16
	var matched, robin, coverage []float64
	for seed := range uint64(trials) {
		w := simulation.Wide.World(simulation.FirstSeed + seed)
		w.Run(w.Matchmaker(), 2*simulation.Round)
		matched = append(matched, w.RankError())
		coverage = append(coverage, w.Coverage(w.Everyone(), w.Everyone()))

		w = simulation.Wide.World(simulation.FirstSeed + seed)
		w.RoundRobin(3 * simulation.Round)
		robin = append(robin, w.RankError())
	}
	if got, want := stat.Mean(matched, nil), stat.Mean(robin, nil); got > want {
		t.Errorf("the rank error is %.2f, and %.2f in a round robin half as long again", got, want)
	}
	if got := stat.Mean(coverage, nil); got < 92 || got > 98 {
		t.Errorf("the intervals cover %.1f%%", got)
	}
}

// BenchmarkMillionGames times a league of 600 bots that has played 500,000 pairs.
func BenchmarkMillionGames(b *testing.B) {
	w := simulation.NewWorld(1)
	w.Add(600, 0, 300)
	w.RoundRobin(500_000)
	history := w.Pairs
	load := func() *matchmaker.Matchmaker {
		m := w.Matchmaker(0)
		recall(m, history)
		pair, _ := m.Next(true)
		m.Drop(pair.Serial)
		return m
	}
	b.Run("Load", func(b *testing.B) {
		for b.Loop() {
			load()
		}
	})
	b.Run("Next", func(b *testing.B) {
		m := load()
		var all, afterJoin []float64 // They are in milliseconds.
		for b.Loop() {
			joining := len(all)%300 == 0 // This is the dearest choice, as it absorbs the whole backlog.
			if joining {
				old := len(w.Elos) - 600
				w.Add(1, 0, 300)
				m.Leave(old)
				m.Join(matchmaker.Player{ID: old + 600, Predecessor: old})
			}
			start := time.Now()
			pair, _ := m.Next(true)
			m.Hear(pair.Serial, w.Play(pair.A, pair.B))
			elapsed := 1000 * time.Since(start).Seconds()
			all = append(all, elapsed)
			if joining {
				afterJoin = append(afterJoin, elapsed)
			}
		}
		b.ReportMetric(stat.Mean(afterJoin, nil), "after-join-ms")
		b.ReportMetric(slices.Max(all), "worst-ms")
	})
}

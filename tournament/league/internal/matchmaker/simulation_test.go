package matchmaker_test

import (
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/planetwars/planetwars/tournament/league/internal/matchmaker"
	"github.com/planetwars/planetwars/tournament/league/internal/simulation"
)

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it simulates for long, on one goroutine")
	}
}

// rankError returns the mean over fields of a kind, after play.
func rankError(k simulation.Kind, trials uint64, bothSeats bool, play func(*simulation.World)) float64 {
	var errs []float64
	for seed := range trials {
		w := k.World(simulation.FirstSeed + seed)
		w.BothSeats = bothSeats
		play(w)
		errs = append(errs, w.RankError())
	}
	return stat.Mean(errs, nil)
}

func TestSavesAQuarterOfTheGamesInAWideField(t *testing.T) {
	skipIfShort(t)
	matched := rankError(simulation.Wide, 16, false, func(w *simulation.World) { w.Run(w.Matchmaker(), 3*simulation.Round/2) })
	robin := rankError(simulation.Wide, 16, false, func(w *simulation.World) { w.RoundRobin(2 * simulation.Round) })
	if matched > robin {
		t.Errorf("the rank error is %.2f, and %.2f in a round robin a third as long again", matched, robin)
	}
}

// So few trials cannot show the whole gain, which is about 1.8.
func TestAMapForEachGameNeedsFewerGames(t *testing.T) {
	skipIfShort(t)
	const games = 600
	single := rankError(simulation.Class, 30, false, func(w *simulation.World) { w.Run(w.Matchmaker(), games) })
	both := rankError(simulation.Class, 30, true, func(w *simulation.World) { w.Run(w.Matchmaker(), 1.5*games/2) })
	if single > both {
		t.Errorf("the rank error is %.2f, and %.2f after 1.5 times the games in both seats", single, both)
	}
}

// Among equals, a matchmaker can mistake luck for strength. In a class, the prior narrows a wide gap.
func TestIntervalsCover95Percent(t *testing.T) {
	skipIfShort(t)
	const trials, noise = 40, 0.7
	lengths := []int{600, simulation.Round}
	for _, k := range []simulation.Kind{simulation.Equal, simulation.Class} {
		coverage := make([]float64, len(lengths))
		for seed := range uint64(trials) {
			w := k.World(simulation.FirstSeed + seed)
			m := w.Matchmaker()
			for i, games := range lengths {
				w.Run(m, games-w.Games())
				coverage[i] += w.Coverage(w.Everyone(), w.Everyone()) / trials
			}
		}
		if slices.Min(coverage) < 95-noise || slices.Max(coverage) > 98 {
			t.Errorf("%s: after %v games, the intervals cover %.1f%%", k.Name, lengths, coverage)
		}
	}
}

// BenchmarkMillionGames times a league of 600 bots that has played them.
func BenchmarkMillionGames(b *testing.B) {
	w := simulation.NewWorld(1)
	w.Add(600, 0, 300)
	w.RoundRobin(1_000_000)
	history := w.Pairs
	load := func() *matchmaker.Matchmaker {
		m := w.Matchmaker(0)
		recall(m, history)
		pair, _ := m.Next()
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
				m.Join(matchmaker.Player{ID: old + 600})
			}
			start := time.Now()
			pair, _ := m.Next()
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

package matchmaker

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"
)

var tables = flag.Bool("tables", false, "print the tables of docs/matchmaking.md, which takes minutes")

const (
	round     = 60 * 59 / 2 // pairs
	firstSeed = 9000        // the rules were tuned on lower seeds
)

func TestSavesAThirdOfTheGamesInAWideField(t *testing.T) {
	const trials = 16
	var matched, robin, coverage sample
	for seed := range uint64(trials) {
		w := wide.world(firstSeed + seed)
		w.run(w.joined(), 2*round)
		matched = append(matched, w.rankError())
		coverage = append(coverage, w.coverage(w.everyone(), w.everyone()))

		w = wide.world(firstSeed + seed)
		w.roundRobin(3 * round)
		robin = append(robin, w.rankError())
	}
	t.Logf("rank error %.2f against %.2f, coverage %v", matched.mean(), robin.mean(), coverage)
	if matched.mean() > robin.mean() {
		t.Errorf("the rank error is %.2f, and %.2f in a round robin half as long again", matched.mean(), robin.mean())
	}
	if coverage.mean() < 92 || coverage.mean() > 98 {
		t.Errorf("the intervals cover %v", coverage)
	}
}

// A sample holds one measure from each trial.
type sample []float64

func (s sample) mean() float64 { return stat.Mean(s, nil) }

// String gives the mean and its standard error.
func (s sample) String() string {
	return fmt.Sprintf("%.1f ± %.1f", s.mean(), stat.StdErr(stat.StdDev(s, nil), float64(len(s))))
}

// A tally collects the coverage of many trials. Bot 0 is the anchor.
type tally struct{ fromMean, fromAnchor sample }

func (c *tally) add(w *world, bots []int) {
	c.fromMean = append(c.fromMean, w.coverage(bots, bots))
	c.fromAnchor = append(c.fromAnchor, w.coverage(bots, []int{0}))
}

func (c tally) String() string { return fmt.Sprintf("%v | %v", c.fromMean, c.fromAnchor) }

// robinRounds are the lengths at which a round robin's rank error is measured.
var robinRounds = []float64{1, 1.5, 2, 3, 4, 6, 8, 12, 16}

// saving returns the percentage of games saved over the round robin whose mean
// rank error is the same, interpolating its length on logarithmic scales.
func saving(rounds float64, matched sample, robin []sample) float64 {
	i := 1
	for i < len(robin)-1 && robin[i].mean() > matched.mean() {
		i++
	}
	part := math.Log(matched.mean()/robin[i-1].mean()) / math.Log(robin[i].mean()/robin[i-1].mean())
	needed := robinRounds[i-1] * math.Pow(robinRounds[i]/robinRounds[i-1], part)
	return 100 * (1 - rounds/needed)
}

// savingError returns the standard error of saving, by the jackknife.
func savingError(rounds float64, matched sample, robin []sample) float64 {
	var savings sample
	for trial := range matched {
		without := func(s sample) sample { return slices.Concat(s[:trial], s[trial+1:]) }
		var rest []sample
		for _, s := range robin {
			rest = append(rest, without(s))
		}
		savings = append(savings, saving(rounds, without(matched), rest))
	}
	return stat.PopStdDev(savings, nil) * math.Sqrt(float64(len(savings)-1))
}

func TestTableOfSavings(t *testing.T) {
	if !*tables {
		t.Skip("needs -tables")
	}
	const trials = 100
	budgets := []float64{1, 4} // in rounds
	for _, k := range kinds {
		t.Run(k.name, func(*testing.T) {
			matched, coverage := make([]sample, len(budgets)), make([]tally, len(budgets))
			robin, robinCoverage := make([]sample, len(robinRounds)), make([]sample, len(robinRounds))
			for seed := range uint64(trials) {
				w := k.world(firstSeed + seed)
				m := w.joined(0)
				for i, rounds := range budgets {
					w.run(m, int(rounds*round)-len(w.pairs))
					matched[i] = append(matched[i], w.rankError())
					coverage[i].add(w, w.everyone())
				}
				w = k.world(firstSeed + seed)
				for i, rounds := range robinRounds {
					w.roundRobin(int(rounds * round))
					robin[i] = append(robin[i], w.rankError())
					if slices.Contains(budgets, rounds) {
						robinCoverage[i] = append(robinCoverage[i], w.coverage(w.everyone(), w.everyone()))
					}
				}
			}
			for i, rounds := range budgets {
				same := slices.Index(robinRounds, rounds)
				fmt.Printf("| %s | %.0f | %.2f | %.2f | %.0f ± %.0f | %v | %v |\n", k.name, 2*rounds*round,
					matched[i].mean(), robin[same].mean(),
					saving(rounds, matched[i], robin), savingError(rounds, matched[i], robin), coverage[i], robinCoverage[same])
			}
		})
	}
}

// settle plays a field until it is settled, and returns its bots.
func settle(w *world) []int {
	w.run(w.joined(0), math.MaxInt)
	return w.everyone()
}

// evolve replaces a bot other than the anchor a hundred times, by a version that
// is usually better, and returns the last versions.
func evolve(w *world) []int {
	m, current := w.joined(0), w.everyone()
	w.run(m, 500)
	for range 100 {
		seat := 1 + w.rng.IntN(len(current)-1)
		old := current[seat]
		current[seat] = len(w.elos)
		w.add(1, w.elos[old]+30, 100)
		m.Leave(old)
		m.Join(Player{ID: current[seat], Predecessor: old})
		w.run(m, 60)
	}
	return current
}

func TestTableOfLeagues(t *testing.T) {
	if !*tables {
		t.Skip("needs -tables")
	}
	for _, league := range []struct {
		name         string
		bots, trials int
		play         func(*world) []int
	}{
		{"settled", 2, 2000, settle},
		{"settled", 5, 1000, settle},
		{"settled", 20, 200, settle},
		{"settled", 60, 100, settle},
		{"versions", 20, 200, evolve},
	} {
		var games sample
		var coverage tally
		for seed := range uint64(league.trials) {
			w := newWorld(firstSeed + seed)
			w.add(league.bots, 0, 300)
			coverage.add(w, league.play(w))
			games = append(games, float64(2*len(w.pairs)))
		}
		fmt.Printf("| %s | %d | %d | %.0f | %v |\n", league.name, league.bots, league.trials, games.mean(), coverage)
	}
}

// BenchmarkMillionGames times a league of 600 bots that has played 500,000 pairs.
func BenchmarkMillionGames(b *testing.B) {
	w := newWorld(1)
	w.add(600, 0, 300)
	w.roundRobin(500_000)
	history := w.pairs
	load := func() *Matchmaker {
		m := w.joined(0)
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
		var all, afterJoin sample // in milliseconds
		for b.Loop() {
			joining := len(all)%300 == 0 // the dearest choice, as it absorbs the whole backlog
			if joining {
				old := len(w.elos) - 600
				w.add(1, 0, 300)
				m.Leave(old)
				m.Join(Player{ID: old + 600, Predecessor: old})
			}
			start := time.Now()
			pair, _ := m.Next(true)
			m.Hear(pair.Serial, w.play(pair.A, pair.B))
			elapsed := 1000 * time.Since(start).Seconds()
			all = append(all, elapsed)
			if joining {
				afterJoin = append(afterJoin, elapsed)
			}
		}
		b.ReportMetric(afterJoin.mean(), "after-join-ms")
		b.ReportMetric(slices.Max(all), "worst-ms")
	})
}

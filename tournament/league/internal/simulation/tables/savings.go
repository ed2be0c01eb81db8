package main

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/planetwars/planetwars/tournament/league/internal/simulation"
)

// robinRounds are the lengths at which a round robin's rank error is measured.
var robinRounds = []float64{0.25, 0.5, 1, 1.5, 2, 3, 4, 6, 8, 12}

// saving returns the percentage of games saved over the round robin in both seats whose
// mean rank error is the same, interpolating its length on logarithmic scales.
func saving(rounds float64, matched sample, robin []sample) float64 {
	i := 1
	for i < len(robin)-1 && robin[i].mean() > matched.mean() {
		i++
	}
	part := math.Log(matched.mean()/robin[i-1].mean()) / math.Log(robin[i].mean()/robin[i-1].mean())
	needed := robinRounds[i-1] * math.Pow(robinRounds[i]/robinRounds[i-1], part)
	return 100 * (1 - rounds/(2*needed))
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

// printSavings compares a league on fresh maps with a tournament, in each kind of field, and
// measures the league's coverage.
func printSavings() {
	const trials = 200
	lengths := []int{600, simulation.Round, 4 * simulation.Round} // They are in games.
	for _, k := range append(simulation.Kinds, simulation.Equal) {
		matched, coverage := make([]sample, len(lengths)), make([]tally, len(lengths))
		robin := make([]sample, len(robinRounds))
		for seed := range uint64(trials) {
			w := k.World(simulation.FirstSeed + seed)
			m := w.Matchmaker(0)
			for i, games := range lengths {
				w.RunExactly(m, games-w.Games())
				matched[i] = append(matched[i], w.RankError())
				coverage[i].add(w, w.Everyone())
			}
			w = k.World(simulation.FirstSeed + seed)
			w.BothSeats = true
			for i, rounds := range robinRounds {
				w.RoundRobin(int(rounds * simulation.Round))
				robin[i] = append(robin[i], w.RankError())
			}
		}
		for i, games := range lengths {
			saved := "no ranks"
			if rounds := float64(games) / simulation.Round; k.Name != simulation.Equal.Name {
				saved = fmt.Sprintf("%.3f, %.0f ± %.0f", matched[i].mean(), saving(rounds, matched[i], robin), savingError(rounds, matched[i], robin))
			}
			fmt.Printf("| %s | %d | %s | %v |\n", k.Name, games, saved, coverage[i])
		}
	}
}

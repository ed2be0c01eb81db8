package main

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/planetwars/planetwars/tournament/league/internal/simulation"
)

// robinRounds are the lengths at which a round robin's rank error is measured.
var robinRounds = []float64{1, 1.5, 2, 3, 4, 6, 8, 12}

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

// printSavings compares a league on fresh maps with a tournament, in each kind of field.
func printSavings() {
	budgets := []float64{1, 4} // They are in rounds of one game for each match-up.
	for _, k := range simulation.Kinds {
		matched, robin := make([]sample, len(budgets)), make([]sample, len(robinRounds))
		for seed := range uint64(trials) {
			w := k.World(simulation.FirstSeed + seed)
			m := w.Matchmaker(0)
			for i, rounds := range budgets {
				w.Run(m, int(rounds*simulation.Round)-w.Games())
				matched[i] = append(matched[i], w.RankError())
			}
			w = k.World(simulation.FirstSeed + seed)
			w.BothSeats = true
			for i, rounds := range robinRounds {
				w.RoundRobin(int(rounds * simulation.Round))
				robin[i] = append(robin[i], w.RankError())
			}
		}
		for i, rounds := range budgets {
			fmt.Printf("| %s | %.0f | %.3f | %.0f ± %.0f |\n", k.Name, rounds*simulation.Round,
				matched[i].mean(), saving(rounds, matched[i], robin), savingError(rounds, matched[i], robin))
		}
	}
}

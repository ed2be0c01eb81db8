package main

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/planetwars/planetwars/tournament/league/internal/simulation"
)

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

// printSavings compares the matchmaker with a round robin in each kind of field.
func printSavings() {
	const trials = 100
	budgets := []float64{1, 4} // They are in rounds.
	for _, k := range simulation.Kinds {
		matched, coverage := make([]sample, len(budgets)), make([]tally, len(budgets))
		robin, robinCoverage := make([]sample, len(robinRounds)), make([]sample, len(robinRounds))
		for seed := range uint64(trials) {
			w := k.World(simulation.FirstSeed + seed)
			m := w.Matchmaker(0)
			for i, rounds := range budgets {
				w.Run(m, int(rounds*simulation.Round)-len(w.Pairs))
				matched[i] = append(matched[i], w.RankError())
				coverage[i].add(w, w.Everyone())
			}
			w = k.World(simulation.FirstSeed + seed)
			for i, rounds := range robinRounds {
				w.RoundRobin(int(rounds * simulation.Round))
				robin[i] = append(robin[i], w.RankError())
				if slices.Contains(budgets, rounds) {
					robinCoverage[i] = append(robinCoverage[i], w.Coverage(w.Everyone(), w.Everyone()))
				}
			}
		}
		for i, rounds := range budgets {
			same := slices.Index(robinRounds, rounds)
			fmt.Printf("| %s | %.0f | %.2f | %.2f | %.0f ± %.0f | %v | %v |\n", k.Name, 2*rounds*simulation.Round,
				matched[i].mean(), robin[same].mean(),
				saving(rounds, matched[i], robin), savingError(rounds, matched[i], robin), coverage[i], robinCoverage[same])
		}
	}
}

package main

import (
	"fmt"

	"github.com/planetwars/planetwars/tournament/league/internal/simulation"
)

// printCoverage measures the intervals of a league, early and late, in each kind of field.
func printCoverage() {
	lengths := []int{600, simulation.Round, 4 * simulation.Round}
	for _, k := range append([]simulation.Kind{simulation.Equal}, simulation.Kinds...) {
		coverage := make([]tally, len(lengths))
		for seed := range uint64(trials) {
			w := k.World(simulation.FirstSeed + seed)
			m := w.Matchmaker(0)
			for i, games := range lengths {
				w.RunExactly(m, games-w.Games())
				coverage[i].add(w, w.Everyone())
			}
		}
		for i, games := range lengths {
			fmt.Printf("| %s | %d | %v |\n", k.Name, games, coverage[i])
		}
	}
}

package main

import (
	"fmt"
	"math"

	"github.com/planetwars/planetwars/tournament/league/internal/matchmaker"
	"github.com/planetwars/planetwars/tournament/league/internal/simulation"
)

// settle plays a field until it is settled, and returns its bots.
func settle(w *simulation.World) []int {
	w.Run(w.Matchmaker(0), math.MaxInt)
	return w.Everyone()
}

// evolve replaces a bot other than the anchor a hundred times, by a version that
// is usually better, and returns the last versions.
func evolve(w *simulation.World) []int {
	m, current := w.Matchmaker(0), w.Everyone()
	w.Run(m, 1000)
	for range 100 {
		seat := 1 + w.Rand.IntN(len(current)-1)
		old := current[seat]
		current[seat] = len(w.Elos)
		w.Add(1, w.Elos[old]+30, 100)
		m.Leave(old)
		m.Join(matchmaker.Player{ID: current[seat]})
		w.Run(m, 120)
	}
	return current
}

// printLeagues measures the coverage of the ratings in leagues that run for long.
func printLeagues() {
	for _, league := range []struct {
		name         string
		bots, trials int
		play         func(*simulation.World) []int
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
			w := simulation.NewWorld(simulation.FirstSeed + seed)
			w.Add(league.bots, 0, 300)
			coverage.add(w, league.play(w))
			games = append(games, float64(w.Games()))
		}
		fmt.Printf("| %s | %d | %d | %.0f | %v |\n", league.name, league.bots, league.trials, games.mean(), coverage)
	}
}

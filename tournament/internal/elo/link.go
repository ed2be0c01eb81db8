package elo

import (
	"math"
	"slices"
)

// WeakestLink returns the two players of among, a < b, whose comparison rests on
// the thinnest connection, and how many maps played between the two that is worth.
// The worth is 0 if no chain of games links them. It is +Inf if nothing is thin,
// and then a and b mean nothing. Of equally thin links it gives the first by number.
//
// Each Pair is a unit conductance, however often it was repeated. A connection's
// resistance is that between the two players, less what is due to their own
// numbers of pairs. So a complete round robin, gauntlet or panel is never thin,
// however short, while groups joined by few pairs are, and so are long chains.
func WeakestLink(players int, pairs []Pair, among []int) (a, b int, worth float64) {
	if len(among) < 2 {
		return 0, 0, math.Inf(1)
	}
	among = slices.Sorted(slices.Values(among))
	leader := groupLeaders(players, pairs)
	for _, player := range among {
		if leader[player] != leader[among[0]] {
			return among[0], player, 0
		}
	}

	circuit := network{ground: make([]float64, players)}
	for _, p := range pairs {
		circuit.join(p.A, p.B, 1)
	}
	played := circuit.diagonal()
	for _, player := range leader {
		circuit.ground[player] = 1 // One ground in each group changes no resistance within it.
	}
	inverse := circuit.invert()

	const noise = 1e-7 // Resistances closer than this differ only by rounding.
	highest := 0.0
	for i, first := range among {
		for _, second := range among[i+1:] {
			resistance := inverse.resistance(first, second) - 1/played[first] - 1/played[second]
			if resistance > highest+noise {
				a, b, highest = first, second, resistance
			}
		}
	}
	if highest == 0 {
		return 0, 0, math.Inf(1)
	}
	const resolution = 1e6 // A worth of exactly 4 then never comes out just below.
	return a, b, math.Round(resolution/highest) / resolution
}

// groupLeaders returns, for each player, one player that stands for all those to
// whom a chain of games links it.
func groupLeaders(players int, pairs []Pair) []int {
	leader := everyone(players)
	find := func(player int) int {
		for leader[player] != player {
			leader[player] = leader[leader[player]]
			player = leader[player]
		}
		return player
	}
	for _, p := range pairs {
		a, b := find(p.A), find(p.B)
		leader[a] = b
	}
	for player := range leader {
		leader[player] = find(player)
	}
	return leader
}

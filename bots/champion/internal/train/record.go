package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/planetwars/planetwars/bots/champion/internal/network"
)

// A sample is a position, and a chance for its first side.
type sample struct {
	sides  [2]*network.Features
	chance int
}

// doubt is the chance of the side that is behind.
func doubt(chance int) int { return min(chance, network.Certain-chance) }

// A record is what a game leaves to learn from.
type record struct {
	turns     []sample // Their chances are the network's.
	end       int      // It is the result, or the chance at which the game was stopped.
	playedOut bool     // The game was not to be stopped, so it is a fair test.
}

// samples picks some of the positions, and more of the close ones. Their chances are TD(λ)
// returns: means of the network's later chances and the result, in which each counts lambda
// thousandths as much as the one before.
func (r *record) samples(lambda int, rng *rand.Rand) (samples []sample) {
	target := r.end
	for _, seen := range slices.Backward(r.turns) {
		gap := 2
		if doubt(seen.chance) < network.Certain/20 {
			gap = 6
		}
		if oneIn(rng, gap) {
			samples = append(samples, sample{seen.sides, target})
		}
		target = seen.chance + (target-seen.chance)*lambda/1000
	}
	return samples
}

// squaredError is the mean for the network's chances, which is about 0.25 for a guess.
func (r *record) squaredError() (mean float64) {
	for _, seen := range r.turns {
		mean += math.Pow(float64(seen.chance-r.end)/network.Certain, 2) / float64(len(r.turns))
	}
	return mean
}

package main

import (
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/bots/champion/internal/network"
)

const (
	keptSamples = 500_000 // They take 2 GB.
	reuse       = 3       // Each is learnt from about so many times.
	topRate     = 2e-3
)

// A trainer plays a round of games with the latest network, learns from them, and repeats.
// Its weights do not depend on the number of cores.
type trainer struct {
	rounds, games int
	rng           *rand.Rand
	optimiser     *optimiser
	versions      []*network.Network // There is one from the start of each round.
	samples       []sample           // They are the latest.
}

func newTrainer(rounds, games int) *trainer {
	rng := rand.New(rand.NewPCG(1, 0))
	return &trainer{rounds: rounds, games: games, rng: rng, optimiser: newOptimiser(randomModel(rng))}
}

// round returns the network's squared error on games that it had not yet learnt from.
func (tr *trainer) round(round int) (squaredError float64) {
	tr.versions = append(tr.versions, tr.optimiser.weights.network())
	fresh, squaredError := tr.play(round)
	tr.samples = append(tr.samples, fresh...)
	tr.samples = slices.Delete(tr.samples, 0, max(0, len(tr.samples)-keptSamples))

	// The rate falls to almost nothing over the last two thirds.
	steps := min(reuse*len(fresh), len(tr.samples)) / batchSize
	for step := range steps {
		left := 1 - (float64(round)+float64(step)/float64(steps))/float64(tr.rounds)
		tr.optimiser.step(tr.samples, tr.rng, float32(topRate*min(1, 0.02+1.5*left)))
	}
	return squaredError
}

// play trusts the network more as it learns: first as a part of its own targets, and in the
// last third as a guide, which makes a game three times as dear.
func (tr *trainer) play(round int) (fresh []sample, squaredError float64) {
	lambda, guided := max(900, 1000-4*round), 3*round >= 2*tr.rounds
	results := make([]struct {
		samples      []sample
		playedOut    bool
		squaredError float64
	}, tr.games)
	var playing errgroup.Group
	playing.SetLimit(runtime.GOMAXPROCS(0))
	for i := range results {
		result, rng := &results[i], rand.New(rand.NewPCG(tr.rng.Uint64(), 0))
		playing.Go(func() error {
			r := newGame(tr.versions, guided, rng).play()
			result.samples, result.playedOut, result.squaredError = r.samples(lambda, rng), r.playedOut, r.squaredError()
			return nil
		})
	}
	check(playing.Wait())

	tests := 0
	for _, result := range results {
		fresh = append(fresh, result.samples...)
		if result.playedOut {
			tests, squaredError = tests+1, squaredError+result.squaredError
		}
	}
	return fresh, squaredError / float64(max(tests, 1))
}

package main

import (
	"bytes"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/planetwars/planetwars/bots/champion/internal/network"
)

func TestTrainingIsTheSameOnAnyNumberOfCores(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays whole games")
	}
	trained := func(cores int) []byte {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		tr := newTrainer(3, 5) // The last round is guided.
		for round := range tr.rounds {
			tr.round(round)
		}
		return tr.optimiser.weights.encode()
	}
	alone := trained(1)
	if !bytes.Equal(alone, trained(3)) || bytes.Equal(alone, newTrainer(3, 5).optimiser.weights.encode()) {
		t.Error("the weights depend on the cores, or did not change")
	}
}

func TestTheOptimiserFitsItsSamples(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a hundred steps")
	}
	rng := rand.New(rand.NewPCG(4, 0))
	o, samples := newOptimiser(randomModel(rng)), []sample{randomSample(rng, 2), randomSample(rng, 3)}
	samples[0].chance, samples[1].chance = network.Certain/5, network.Certain*9/10
	for range 100 {
		o.step(samples, rng, topRate)
	}
	for _, s := range samples {
		got := network.Chance(network.NewEvaluator(o.weights.network()).LogOdds(s.sides[0], s.sides[1]))
		if miss := got - s.chance; max(miss, -miss) > network.Certain/20 {
			t.Errorf("it gives the chance %d, want %d", got, s.chance)
		}
	}
}

func TestATargetBlendsLaterChancesWithTheResult(t *testing.T) {
	r := record{turns: []sample{{chance: 500_000}, {chance: 200_000}}, end: network.Certain}
	rng, seen := rand.New(rand.NewPCG(5, 0)), map[int]bool{}
	for range 20 {
		for _, s := range r.samples(750, rng) {
			seen[s.chance] = true
		}
	}
	if len(seen) != 2 || !seen[network.Certain] || !seen[800_000] {
		t.Errorf("the targets are %v, want the result and 800000", seen)
	}
}

func TestBadArgumentsFailBeforeAnyGame(t *testing.T) {
	dir := t.TempDir()
	if train(0, filepath.Join(dir, "weights.bin")) == nil || train(1, filepath.Join(dir, "missing", "weights.bin")) == nil {
		t.Error("no rounds, or a missing folder, should be an error")
	}
}

package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/planetwars/planetwars/bots/champion/internal/network"
)

func randomSample(rng *rand.Rand, planets int) sample {
	s := sample{chance: rng.IntN(network.Certain)}
	fill := func(features []int16) {
		for i := range features {
			features[i] = int16(rng.IntN(2*network.Unit) - network.Unit)
		}
	}
	for side := range s.sides {
		f := &network.Features{Planets: make([][network.PlanetFeatures]int16, planets)}
		for i := range f.Planets {
			fill(f.Planets[i][:])
		}
		fill(f.Board[:])
		s.sides[side] = f
	}
	return s
}

func TestTheModelPredictsAsTheNetworkDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	m := randomModel(rng)
	for i := range m[layers-1].values {
		m[layers-1].values[i] *= 64
	}
	p, evaluator := pass{weights: m}, network.NewEvaluator(m.network())
	for planets := 1; planets < 12; planets++ {
		s := randomSample(rng, planets)
		want, got := p.logOdds(s.sides), float32(evaluator.LogOdds(s.sides[0], s.sides[1]))/network.Unit
		if math.Abs(float64(got-want)) > 0.05 || want == 0 {
			t.Errorf("on %d planets the network gives %v, and the model %v", planets, got, want)
		}
	}
}

func TestTheGradientIsTheSlopeOfTheLoss(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	o := newOptimiser(randomModel(rng))
	for layer := range layers {
		o.transposed[layer].transpose(&o.weights[layer])
	}
	p, s := &o.passes[0], randomSample(rng, 5)
	p.gradient.reset()
	p.learn(&s)
	loss := func() float64 {
		x := float64(p.logOdds(s.sides))
		return math.Log1p(math.Exp(x)) - x*float64(s.chance)/network.Certain
	}
	for layer := range layers {
		slopes := p.gradient[layer].values
		i := slices.Index(slopes, slices.Max(slopes))
		const nudge = 1e-3
		before := loss()
		o.weights[layer].values[i] += nudge
		want := (loss() - before) / nudge
		o.weights[layer].values[i] -= nudge
		if math.Abs(float64(slopes[i])/want-1) > 0.05 {
			t.Errorf("layer %d has the slope %v, want %v", layer, slopes[i], want)
		}
	}
}

func TestATileIsTheSameOnEveryProcessor(t *testing.T) {
	const terms, width = 12, 2 * tileColumns
	rng := rand.New(rand.NewPCG(3, 0))
	random := func(n int) (values []float32) {
		for range n {
			values = append(values, rng.Float32()-0.5)
		}
		return values
	}
	a, b, got := random(tileRows*terms), random(terms*width), random(tileRows*width)
	want := slices.Clone(got)
	for _, strides := range [][2]int{{terms, 1}, {1, tileRows}} {
		addTile(got, a, b, terms, strides[0], strides[1], width)
		addTilePortably(want, a, b, terms, strides[0], strides[1], width)
		if !slices.Equal(got, want) {
			t.Errorf("with strides %v it gives %v, want %v", strides, got, want)
		}
	}
}

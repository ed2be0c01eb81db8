package main

import (
	"math"
	"math/rand/v2"
	"sync"
)

// A batch is split in a fixed way, so that its gradient is the same on any number of cores.
const (
	shards    = 2
	shardSize = 128
	batchSize = shards * shardSize
)

// An optimiser fits a model by AdamW (Loshchilov and Hutter, 2019).
type optimiser struct {
	weights            *model
	transposed         model
	momentum, variance model
	steps              int
	passes             [shards]pass
}

func newOptimiser(weights *model) *optimiser {
	o := &optimiser{weights: weights}
	o.momentum.reset()
	o.variance.reset()
	for i := range o.passes {
		o.passes[i] = pass{weights: weights, transposed: &o.transposed}
	}
	return o
}

// step learns from a batch of the samples, drawn at random.
func (o *optimiser) step(samples []sample, rng *rand.Rand, rate float32) {
	for layer := range layers {
		o.transposed[layer].transpose(&o.weights[layer])
	}
	var running sync.WaitGroup
	for i := range o.passes {
		p, draws := &o.passes[i], rand.New(rand.NewPCG(rng.Uint64(), 0))
		running.Go(func() {
			p.gradient.reset()
			for range shardSize {
				p.learn(&samples[draws.IntN(len(samples))])
			}
		})
	}
	running.Wait()
	o.update(rate)
}

func (o *optimiser) update(rate float32) {
	const (
		momentumRate, varianceRate = 0.1, 0.01
		decay                      = 0.02
		warmUpSteps                = 200 // Until then, the variance is too low.
		tiny                       = 1e-12
	)
	o.steps++
	rate *= float32(min(o.steps, warmUpSteps)) / warmUpSteps
	for layer := range layers {
		weights, momentum, variance := o.weights[layer].values, o.momentum[layer].values, o.variance[layer].values
		for i, w := range weights {
			slope := float32(tiny) // It keeps an idle weight's moments from becoming denormal, which is slow.
			for shard := range o.passes {
				slope += o.passes[shard].gradient[layer].values[i]
			}
			momentum[i] += momentumRate * (slope - momentum[i])
			variance[i] += varianceRate * (slope*slope + tiny - variance[i])
			w -= rate * (momentum[i]/float32(math.Sqrt(float64(variance[i]))) + decay*w)
			weights[i] = min(max(w, -limit), limit)
		}
	}
}

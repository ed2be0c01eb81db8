package main

import (
	"math"

	"github.com/planetwars/planetwars/bots/champion/internal/network"
)

// A pass runs a model over samples, and sums the gradient of their cross-entropy. It
// mirrors [network.Evaluator].
type pass struct {
	weights, transposed *model
	gradient            model

	planetsIn, boardIn matrix
	outputs            [layers]matrix
	slopes             [layers]matrix // They are those of the loss, by each output.
	boardSlopes        matrix
}

func (p *pass) input(layer int) *matrix {
	switch layer {
	case 0:
		return &p.planetsIn
	case network.PlanetLayers:
		return &p.boardIn
	default:
		return &p.outputs[layer-1]
	}
}

// logOdds runs the model forwards.
func (p *pass) logOdds(sides [2]*network.Features) (logOdds float32) {
	planets := len(sides[0].Planets)
	p.planetsIn.reset(2*planets, 2*network.PlanetFeatures)
	for side, f := range sides {
		for i := range f.Planets {
			row := p.planetsIn.row(side*planets + i)[:network.PlanetFeatures]
			convert(row, f.Planets[i][:])
			copy(p.planetsIn.row((1-side)*planets + i)[network.PlanetFeatures:], row)
		}
	}
	p.forward(0, network.PlanetLayers)

	p.boardIn.reset(2, network.Shapes[network.PlanetLayers].In)
	for side, f := range sides {
		own, other := p.boardIn.row(side), p.boardIn.row(1-side)
		for i := range planets {
			for j, x := range p.outputs[network.PlanetLayers-1].row(side*planets + i) {
				own[j] += x
			}
		}
		for j := range network.Pooled {
			own[j] = min(own[j]*network.PoolGain/float32(planets), limit)
			other[network.Pooled+j] = own[j]
		}
		convert(own[2*network.Pooled:], f.Board[:])
		convert(other[2*network.Pooled+network.BoardFeatures:], f.Board[:])
	}
	p.forward(network.PlanetLayers, layers)

	for side := range sides {
		for j, x := range p.outputs[layers-1].row(side) {
			logOdds += signOf(side, j) * x
		}
	}
	return logOdds
}

// signOf says whether one of the last layer's outputs counts for us or against.
func signOf(side, output int) float32 {
	if (side == 0) == (output < network.Outputs/2) {
		return 1
	}
	return -1
}

func convert(to []float32, features []int16) {
	to = to[:len(features)]
	for i, x := range features {
		to[i] = float32(x) * (1.0 / network.Unit)
	}
}

func (p *pass) forward(from, to int) {
	for layer := from; layer < to; layer++ {
		in, out := p.input(layer), &p.outputs[layer]
		out.reset(in.rows, p.weights[layer].columns)
		out.addProduct(in, &p.weights[layer])
		clamp(out.values)
	}
}

// learn adds a sample to the gradient.
func (p *pass) learn(s *sample) {
	chance := network.Chance(int(p.logOdds(s.sides) * network.Unit))
	slope := float32(chance-s.chance) / network.Certain

	last := &p.slopes[layers-1]
	last.reset(2, network.Outputs)
	for side := range s.sides {
		for j := range network.Outputs {
			last.row(side)[j] = signOf(side, j) * slope
		}
	}
	p.backward(network.PlanetLayers, layers)
	p.boardSlopes.reset(2, p.boardIn.columns)
	p.boardSlopes.addProduct(&p.slopes[network.PlanetLayers], &p.transposed[network.PlanetLayers])
	gate(p.boardSlopes.values, p.boardIn.values)

	planets, pooled := len(s.sides[0].Planets), &p.slopes[network.PlanetLayers-1]
	pooled.reset(2*planets, network.Pooled)
	for side := range s.sides {
		own, other, first := p.boardSlopes.row(side), p.boardSlopes.row(1-side), pooled.row(side*planets)
		for j := range first {
			first[j] = (own[j] + other[network.Pooled+j]) * network.PoolGain / float32(planets)
		}
		for i := range planets {
			copy(pooled.row(side*planets+i), first)
		}
	}
	p.backward(0, network.PlanetLayers)
}

// backward takes the slopes from the last of some layers to the first.
func (p *pass) backward(from, to int) {
	for layer := to - 1; layer >= from; layer-- {
		in, slopes := p.input(layer), &p.slopes[layer]
		gate(slopes.values, p.outputs[layer].values)
		p.gradient[layer].addTransposedProduct(in, slopes)
		if layer > from {
			p.slopes[layer-1].reset(in.rows, in.columns)
			p.slopes[layer-1].addProduct(slopes, &p.transposed[layer])
		}
	}
}

// clamp keeps values between 0 and the limit. Like gate, it compares their bits, which are
// in the same order, so that there is no branch to mispredict.
func clamp(values []float32) {
	top := int32(math.Float32bits(limit))
	for i, x := range values {
		values[i] = math.Float32frombits(uint32(min(max(int32(math.Float32bits(x)), 0), top)))
	}
}

// gate clears the slopes of values that were clamped.
func gate(slopes, values []float32) {
	top := math.Float32bits(limit)
	slopes = slopes[:len(values)]
	for i, x := range values {
		bits := math.Float32bits(slopes[i])
		if math.Float32bits(x)-1 >= top-1 {
			bits = 0
		}
		slopes[i] = math.Float32frombits(bits)
	}
}

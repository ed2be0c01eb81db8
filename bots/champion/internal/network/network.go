// Package network is the champion's learned evaluation: a small neural network that
// predicts a game's result from what the planner sees for each side.
//
// The same layers read every planet, so it suits a map of any size. Their mean over the
// planets goes, with a few totals, through two more. It does so once from each side's
// seat, and the difference is the log of the odds. All its arithmetic is in integers.
//
// The program in ../train makes the weights.
package network

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"slices"
	"sync"
)

// Features, weights and activations are in fixed point. Their limit keeps the sum of
// 127 products within 32 bits.
const (
	unitBits = 10
	Unit     = 1 << unitBits
	Limit    = 4 * Unit
)

// Each side has so many features for each planet, and for the whole board.
const (
	PlanetFeatures = 44
	BoardFeatures  = 16
)

// Features describe a position from one side's seat. None is beyond ±[Limit].
type Features struct {
	Planets [][PlanetFeatures]int16
	Board   [BoardFeatures]int16
}

// A Shape is a layer's number of inputs and outputs.
type Shape struct{ In, Out int }

// The network's layout.
const (
	PlanetLayers = 2  // So many of the layers come before the pooling.
	Pooled       = 32 // They give so many numbers.
	PoolGain     = 4  // The means are multiplied by this, as most activations are 0.
	Outputs      = 32 // The first half of the last layer counts for a side, and the rest against.
)

// Shapes are those of the layers. None has a bias, as one feature is constant.
var Shapes = [...]Shape{
	{2 * PlanetFeatures, 64},
	{64, Pooled},
	{2 * (Pooled + BoardFeatures), 32},
	{32, Outputs},
}

// A Network never changes, and is safe for concurrent use.
type Network struct{ layers [len(Shapes)]layer }

// Size returns the number of weights.
func Size() (weights int) {
	for _, shape := range Shapes {
		weights += shape.In * shape.Out
	}
	return weights
}

// Decode reads weights of 16 bits, little-endian, by layer, then input, then output.
func Decode(data []byte) (*Network, error) {
	weights := make([]int16, Size())
	if n, err := binary.Decode(data, binary.LittleEndian, weights); err != nil || n != len(data) {
		return nil, fmt.Errorf("the weights have %d bytes, not %d", len(data), 2*len(weights))
	}
	n := new(Network)
	for i, shape := range Shapes {
		n.layers[i] = newLayer(shape, weights)
		weights = weights[shape.In*shape.Out:]
	}
	return n, nil
}

//go:embed weights.bin
var trained []byte

var decodeTrained = sync.OnceValues(func() (*Network, error) { return Decode(trained) })

// Trained returns the champion's network.
func Trained() *Network {
	n, err := decodeTrained()
	if err != nil {
		panic(err) // The file is part of the program.
	}
	return n
}

// An Evaluator runs a network. It reuses its memory, so each goroutine needs its own.
type Evaluator struct {
	network *Network
	in, out []int16 // They have a row for each side, or for each side and planet.
}

// NewEvaluator returns an evaluator for a network.
func NewEvaluator(n *Network) *Evaluator { return &Evaluator{network: n} }

// LogOdds returns the natural log of the odds that we win, times [Unit]. With the sides
// swapped it is exactly the negative.
func (e *Evaluator) LogOdds(ours, theirs *Features) int {
	e.in = appendPlanets(appendPlanets(e.in[:0], ours, theirs), theirs, ours)
	e.run(e.network.layers[:PlanetLayers])
	half := len(e.in) / 2
	ourPool, theirPool := pool(e.in[:half]), pool(e.in[half:])

	e.in = e.in[:0]
	for _, part := range [...][]int16{
		ourPool[:], theirPool[:], ours.Board[:], theirs.Board[:],
		theirPool[:], ourPool[:], theirs.Board[:], ours.Board[:],
	} {
		e.in = append(e.in, part...)
	}
	e.run(e.network.layers[PlanetLayers:])
	return score(e.in[:Outputs]) - score(e.in[Outputs:])
}

// appendPlanets adds a row for each planet, as the first side sees it and then the second.
func appendPlanets(rows []int16, first, second *Features) []int16 {
	for i := range first.Planets {
		rows = append(append(rows, first.Planets[i][:]...), second.Planets[i][:]...)
	}
	return rows
}

// run replaces each row of e.in with what the layers make of it.
func (e *Evaluator) run(layers []layer) {
	for i := range layers {
		l := &layers[i]
		size := len(e.in) / l.In * l.Out
		e.out = slices.Grow(e.out[:0], size)[:size]
		l.apply(e.out, e.in)
		e.in, e.out = e.out, e.in
	}
}

func pool(rows []int16) (means [Pooled]int16) {
	var sums [Pooled]int32
	planets := int32(len(rows) / Pooled)
	for ; len(rows) > 0; rows = rows[Pooled:] {
		for i, x := range (*[Pooled]int16)(rows) {
			sums[i] += int32(x)
		}
	}
	for i, sum := range sums {
		means[i] = int16(min((PoolGain*sum+planets/2)/planets, Limit))
	}
	return means
}

func score(outputs []int16) (sum int) {
	for i := range Outputs / 2 {
		sum += int(outputs[i]) - int(outputs[Outputs/2+i])
	}
	return sum
}

package main

import (
	"encoding/binary"
	"math"
	"math/rand/v2"

	"github.com/planetwars/planetwars/bots/champion/internal/network"
)

const (
	layers = len(network.Shapes)
	limit  = float32(network.Limit / network.Unit)
)

// A model is the network in floating point, or a number for each of its weights.
type model [layers]matrix

// reset makes every weight 0.
func (m *model) reset() {
	for i, shape := range network.Shapes {
		m[i].reset(shape.In, shape.Out)
	}
}

// randomModel starts with weights that keep each layer's values about as large as the
// last's, except that its predictions are all nearly even.
func randomModel(rng *rand.Rand) *model {
	m := new(model)
	m.reset()
	for i := range m {
		spread := float32(math.Sqrt(6 / float64(m[i].rows)))
		if i == layers-1 {
			spread /= 64
		}
		for j := range m[i].values {
			m[i].values[j] = spread * (rng.Float32() - 0.5) * 2
		}
	}
	return m
}

// encode rounds the weights, in the form that [network.Decode] reads.
func (m *model) encode() (data []byte) {
	for i := range m {
		for _, w := range m[i].values {
			data = binary.LittleEndian.AppendUint16(data, uint16(int16(math.Round(float64(w*network.Unit)))))
		}
	}
	return data
}

// network returns the model as the champion would use it.
func (m *model) network() *network.Network {
	n, err := network.Decode(m.encode())
	check(err)
	return n
}

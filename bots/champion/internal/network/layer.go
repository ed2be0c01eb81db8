package network

// block is how many outputs are worked out together. It divides every layer's.
const block = 32

// A layer multiplies by a matrix, and keeps the results between 0 and [Limit].
type layer struct {
	Shape
	// weights are by block of outputs, then by pair of inputs, then by output, which is
	// the order in which a vector instruction takes them.
	weights [][block][2]int16
}

// newLayer takes the weights by input, then by output.
func newLayer(shape Shape, weights []int16) layer {
	l := layer{shape, make([][block][2]int16, shape.Out/block*shape.In/2)}
	for in := range shape.In {
		for out := range shape.Out {
			l.weights[(out/block*shape.In+in)/2][out%block][in%2] = weights[in*shape.Out+out]
		}
	}
	return l
}

// apply writes a row of outputs for each row of inputs.
func (l *layer) apply(out, in []int16) {
	pairs := l.In / 2
	for ; len(in) > 0; in = in[l.In:] {
		for weights := l.weights; len(weights) > 0; weights = weights[pairs:] {
			activate((*[block]int16)(out), in[:l.In], weights[:pairs])
			out = out[block:]
		}
	}
}

// activatePortably works out one block of outputs.
func activatePortably(out *[block]int16, in []int16, weights [][block][2]int16) {
	var sums [block]int32
	for pair := range weights {
		a, b := int32(in[2*pair]), int32(in[2*pair+1])
		if a|b == 0 {
			continue
		}
		for i := range sums {
			w := &weights[pair][i]
			sums[i] += a*int32(w[0]) + b*int32(w[1])
		}
	}
	for i, sum := range sums {
		out[i] = int16(min(max((sum+Unit/2)>>unitBits, 0), Limit))
	}
}

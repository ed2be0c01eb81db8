package elo

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A network is a sparse symmetric matrix, seen as a circuit: a graph's Laplacian
// plus a diagonal. Evidence about differences adds up as conductance does. The
// matrix is positive definite if every node has a path to the ground.
type network struct {
	ground []float64 // It has each node's conductance to the ground.
	links  []link
}

type link struct {
	a, b        int
	conductance float64
}

func (n *network) join(a, b int, conductance float64) {
	n.links = append(n.links, link{a, b, conductance})
}

func (n *network) diagonal() []float64 {
	diagonal := slices.Clone(n.ground)
	for _, l := range n.links {
		diagonal[l.a] += l.conductance
		diagonal[l.b] += l.conductance
	}
	return diagonal
}

// multiply sets product to the matrix times x.
func (n *network) multiply(product, x []float64) {
	floats.MulTo(product, n.ground, x)
	for _, l := range n.links {
		current := l.conductance * (x[l.a] - x[l.b])
		product[l.a] += current
		product[l.b] -= current
	}
}

// power returns the quadratic form of the matrix at x.
func (n *network) power(x []float64) float64 {
	power := 0.0
	for i, conductance := range n.ground {
		power += conductance * x[i] * x[i]
	}
	for _, l := range n.links {
		drop := x[l.a] - x[l.b]
		power += l.conductance * drop * drop
	}
	return power
}

// solve returns the x that the matrix takes to target, to about six digits, by
// conjugate gradients with the diagonal as preconditioner.
func (n *network) solve(target []float64) []float64 {
	const squaredTolerance = 1e-12
	size := len(target)
	x, product, scaled := make([]float64, size), make([]float64, size), make([]float64, size)
	diagonal := n.diagonal()
	residual := slices.Clone(target)
	direction := floats.DivTo(make([]float64, size), residual, diagonal)
	remaining := floats.Dot(residual, direction)
	goal := squaredTolerance * remaining
	for range 10 * size { // Without rounding, size would be enough.
		if remaining <= goal {
			break
		}
		n.multiply(product, direction)
		length := remaining / floats.Dot(direction, product)
		floats.AddScaled(x, length, direction)
		floats.AddScaled(residual, -length, product)
		floats.DivTo(scaled, residual, diagonal)
		before := remaining
		remaining = floats.Dot(residual, scaled)
		floats.AddScaledTo(direction, scaled, remaining/before, direction)
	}
	return x
}

// An inverse holds the rows of the inverse of a network's matrix.
type inverse [][]float64

func (n *network) invert() inverse {
	size := len(n.ground)
	matrix := mat.NewSymDense(size, nil)
	for i, sum := range n.diagonal() {
		matrix.SetSym(i, i, sum)
	}
	for _, l := range n.links {
		matrix.SetSym(l.a, l.b, matrix.At(l.a, l.b)-l.conductance)
	}
	var factors mat.Cholesky
	factors.Factorize(matrix)     // It is positive definite by construction.
	_ = factors.InverseTo(matrix) // The error only warns of lost digits.
	rows := make(inverse, size)
	for i := range rows {
		rows[i] = mat.Row(nil, i, matrix)
	}
	return rows
}

// resistance returns the effective resistance between two nodes.
func (v inverse) resistance(a, b int) float64 {
	return v[a][a] + v[b][b] - 2*v[a][b]
}

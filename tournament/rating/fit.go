// Package rating turns game results into Elo ratings and sequential tests. Its
// unit of evidence is the pair: two games on one map with the seats swapped.
package rating

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// A Pair is what two players, numbered from 0, made of one map.
type Pair struct {
	A, B   int
	Games  int     // 2, or 1 if the other seat is not yet played
	Points float64 // A's: 1 for a win and ½ for a draw
	Times  int     // how often these very games were played; 0 means once
}

// A Rating is an Elo rating with its 95% interval.
type Rating struct {
	Elo, Low, High float64
}

const (
	eloPerLogit = 400 / math.Ln10
	z95         = 1.959964

	// priorDraws is the weight of the imaginary draws that a player shares among
	// its opponents. They keep the ratings finite after all wins.
	priorDraws = 1
	// priorVariance is the variance of an imaginary draw, so that a run without
	// surprises does not claim an interval of nothing.
	priorVariance = 0.4
	// anchor is a faint pull towards 0, which places players who never met.
	anchor = 1e-4
)

// Fit rates players by one Bradley-Terry fit over all pairs, in any order. The
// ratings have mean 0, and each interval is for the distance from that mean.
//
// The intervals come from the spread of the pairs around the fit (a sandwich
// estimate), so they hold however the two games of a pair are correlated.
func Fit(players int, pairs []Pair) []Rating {
	if players == 0 {
		return nil
	}
	m := model{players: players, observations: observe(pairs)}
	m.addPrior()
	strength := m.maximize()
	covariance := m.covariance(strength)

	mean := mat.Sum(strength) / float64(players)
	ratings, contrast := make([]Rating, players), mat.NewVecDense(players, nil)
	for i := range ratings {
		for j := range players {
			contrast.SetVec(j, -1/float64(players))
		}
		contrast.SetVec(i, 1-1/float64(players))
		elo := eloPerLogit * (strength.AtVec(i) - mean)
		margin := eloPerLogit * z95 * math.Sqrt(mat.Inner(contrast, covariance, contrast))
		ratings[i] = Rating{elo, elo - margin, elo + margin}
	}
	return ratings
}

// An observation is a pair with a < b, weighted in games.
type observation struct {
	a, b          int
	score, weight float64
	imaginary     bool
}

// observe puts the pairs in a fixed order, and scales the weights within each
// match-up to its effective size, so that repeating games adds no evidence.
func observe(pairs []Pair) []observation {
	type tally struct{ sum, squares float64 }
	tallies := map[[2]int]tally{}
	for _, p := range pairs {
		key, times := [2]int{min(p.A, p.B), max(p.A, p.B)}, float64(max(p.Times, 1))
		tallies[key] = tally{tallies[key].sum + times, tallies[key].squares + times*times}
	}
	observations := make([]observation, len(pairs), len(pairs)+len(tallies)) // with room for the prior
	for i, p := range pairs {
		o := observation{a: p.A, b: p.B, score: p.Points / float64(p.Games)}
		if o.a > o.b {
			o = observation{a: o.b, b: o.a, score: 1 - o.score}
		}
		t := tallies[[2]int{o.a, o.b}]
		o.weight = float64(p.Games*max(p.Times, 1)) * t.sum / t.squares
		observations[i] = o
	}
	slices.SortFunc(observations, func(x, y observation) int {
		return cmp.Or(x.a-y.a, x.b-y.b, cmp.Compare(x.score, y.score), cmp.Compare(x.weight, y.weight))
	})
	return observations
}

// A model gives each player a strength in logits.
type model struct {
	players      int
	observations []observation
}

// addPrior adds an imaginary draw to each match-up.
func (m *model) addPrior() {
	var draws []observation
	opponents := make([]int, m.players)
	for i, o := range m.observations {
		if i == 0 || o.a != m.observations[i-1].a || o.b != m.observations[i-1].b {
			draws = append(draws, observation{a: o.a, b: o.b, score: 0.5, imaginary: true})
			opponents[o.a]++
			opponents[o.b]++
		}
	}
	for _, d := range draws {
		d.weight = priorDraws / float64(min(opponents[d.a], opponents[d.b]))
		m.observations = append(m.observations, d)
	}
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func (o observation) expected(strength *mat.VecDense) float64 {
	return logistic(strength.AtVec(o.a) - strength.AtVec(o.b))
}

// addTo adds a variance along the observation's difference of two players.
func (o observation) addTo(m *mat.SymDense, v float64) {
	m.SetSym(o.a, o.a, m.At(o.a, o.a)+v)
	m.SetSym(o.b, o.b, m.At(o.b, o.b)+v)
	m.SetSym(o.a, o.b, m.At(o.a, o.b)-v)
}

// derivatives returns the gradient of the log-likelihood, and the inverse of
// its negated Hessian.
func (m *model) derivatives(strength *mat.VecDense) (gradient *mat.VecDense, inverse *mat.SymDense) {
	gradient, information := mat.NewVecDense(m.players, nil), mat.NewSymDense(m.players, nil)
	for i := range m.players {
		gradient.SetVec(i, -anchor*strength.AtVec(i))
		information.SetSym(i, i, anchor)
	}
	for _, o := range m.observations {
		p := o.expected(strength)
		gradient.SetVec(o.a, gradient.AtVec(o.a)+o.weight*(o.score-p))
		gradient.SetVec(o.b, gradient.AtVec(o.b)-o.weight*(o.score-p))
		o.addTo(information, o.weight*p*(1-p))
	}
	var factors mat.Cholesky
	factors.Factorize(information) // it is positive definite by construction
	inverse = mat.NewSymDense(m.players, nil)
	_ = factors.InverseTo(inverse) // the error only warns of lost digits
	return gradient, inverse
}

// maximize finds the likeliest strengths by Newton's method, with steps short
// enough not to overshoot.
func (m *model) maximize() *mat.VecDense {
	const maxSteps, tolerance = 500, 1e-9
	strength, step := mat.NewVecDense(m.players, nil), mat.NewVecDense(m.players, nil)
	for range maxSteps {
		gradient, inverse := m.derivatives(strength)
		step.MulVec(inverse, gradient)
		length := step.Norm(math.Inf(1))
		if strength.AddScaledVec(strength, 1/(1+length), step); length < tolerance {
			break
		}
	}
	return strength
}

func (m *model) covariance(strength *mat.VecDense) *mat.Dense {
	_, inverse := m.derivatives(strength)
	spread := mat.NewSymDense(m.players, nil)
	for i := range m.players {
		spread.SetSym(i, i, anchor)
	}
	for _, o := range m.observations {
		if o.imaginary {
			o.addTo(spread, o.weight*priorVariance)
			continue
		}
		// The fit bends towards each observation by its leverage, which hides
		// that share of its variance.
		p := o.expected(strength)
		leverage := o.weight * p * (1 - p) * (inverse.At(o.a, o.a) + inverse.At(o.b, o.b) - 2*inverse.At(o.a, o.b))
		residual := o.weight * (o.score - p)
		o.addTo(spread, residual*residual/max(1-leverage, 0.01))
	}
	var covariance mat.Dense
	covariance.Product(inverse, spread, inverse)
	return &covariance
}

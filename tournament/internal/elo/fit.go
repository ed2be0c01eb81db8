// Package elo turns game results into Elo ratings and sequential tests. Its
// unit of evidence is the map: one game on it, or two with the seats swapped.
package elo

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/planetwars/planetwars/tournament/rating"
)

// A Pair is what two players, numbered from 0, made of one map.
type Pair struct {
	A, B   int
	Games  int     // It is 2 if they played both seats, or else 1.
	Points float64 // They are A's: 1 for a win and ½ for a draw.
	Times  int     // These very games were played so often, where 0 means once.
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
	// pull draws every player faintly towards 0, which places players who never met.
	pull = 1e-4
)

// Fit rates players by one Bradley-Terry fit over all pairs, in any order. The
// ratings have mean 0, and each interval is for the distance from that mean.
//
// The intervals come from the spread of the pairs around the fit (a sandwich
// estimate), so they hold however the two games of a pair are correlated.
func Fit(players int, pairs []Pair) []rating.Rating {
	return FitFrom(players, pairs, nil)
}

// FitFrom is like Fit, but 0 is the mean of the players in zero, and each
// interval is for the distance from that. A lone player in zero is rated exactly
// 0, with an interval of nothing. An empty zero stands for everyone.
func FitFrom(players int, pairs []Pair, zero []int) []rating.Rating {
	if players == 0 {
		return nil
	}
	if len(zero) == 0 {
		zero = everyone(players)
	}
	zero = slices.Sorted(slices.Values(zero)) // Its order then cannot change the rounding.

	m := model{players: players, matchUps: gather(players, observe(pairs))}
	strength := m.maximize()
	variance := m.variances(strength, zero)

	origin := 0.0
	for _, player := range zero {
		origin += strength[player] / float64(len(zero))
	}
	ratings := make([]rating.Rating, players)
	for i := range ratings {
		elo := eloPerLogit * (strength[i] - origin)
		margin := eloPerLogit * z95 * math.Sqrt(variance[i])
		ratings[i] = rating.Rating{Elo: elo, Low: elo - margin, High: elo + margin}
	}
	return ratings
}

// FitMatched is like FitFrom, for pairs that were chosen by the results so far. A league's
// matchmaker keeps luck out of its choices as far as is cheap. What is left adds a few
// percent to the ratings' errors, at any length, and the intervals allow for that.
func FitMatched(players int, pairs []Pair, zero []int) []rating.Rating {
	const widening = 1.05 // It is measured by the matchmaker's simulation.
	ratings := FitFrom(players, pairs, zero)
	for i, r := range ratings {
		margin := widening * (r.High - r.Elo)
		ratings[i].Low, ratings[i].High = r.Elo-margin, r.Elo+margin
	}
	return ratings
}

func everyone(players int) []int {
	all := make([]int, players)
	for i := range all {
		all[i] = i
	}
	return all
}

// An observation is a pair with a < b, weighted in games.
type observation struct {
	a, b          int
	score, weight float64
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
	observations := make([]observation, len(pairs))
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

// A matchUp is all that is known of two players, a < b.
type matchUp struct {
	a, b           int
	observations   []observation
	imaginaryDraws float64
	weight, points float64 // These are totals, with the imaginary draws. The points are a's.
}

// gather sums sorted observations by match-up, and adds the imaginary draws.
func gather(players int, observations []observation) []matchUp {
	var matchUps []matchUp
	opponents := make([]int, players)
	for len(observations) > 0 {
		a, b := observations[0].a, observations[0].b
		end := slices.IndexFunc(observations, func(o observation) bool { return o.a != a || o.b != b })
		if end < 0 {
			end = len(observations)
		}
		matchUps = append(matchUps, matchUp{a: a, b: b, observations: observations[:end]})
		observations = observations[end:]
		opponents[a]++
		opponents[b]++
	}
	for i := range matchUps {
		u := &matchUps[i]
		u.imaginaryDraws = priorDraws / float64(min(opponents[u.a], opponents[u.b]))
		u.weight = u.imaginaryDraws
		u.points = u.imaginaryDraws / 2
		for _, o := range u.observations {
			u.weight += o.weight
			u.points += o.weight * o.score
		}
	}
	return matchUps
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// expected returns a's expected score.
func (u matchUp) expected(strength []float64) float64 {
	return logistic(strength[u.a] - strength[u.b])
}

// A model gives each player a strength in logits.
type model struct {
	players  int
	matchUps []matchUp
}

// derivatives returns the gradient of the log-likelihood and its negated Hessian.
func (m *model) derivatives(strength []float64) (gradient []float64, information network) {
	gradient = make([]float64, m.players)
	information = m.faintNetwork()
	for _, u := range m.matchUps {
		p := u.expected(strength)
		surprise := u.points - u.weight*p
		gradient[u.a] += surprise
		gradient[u.b] -= surprise
		information.join(u.a, u.b, u.weight*p*(1-p))
	}
	floats.AddScaled(gradient, -pull, strength)
	return gradient, information
}

// faintNetwork returns a network of the pull alone, with room for the match-ups.
func (m *model) faintNetwork() network {
	return network{ground: slices.Repeat([]float64{pull}, m.players), links: make([]link, 0, len(m.matchUps))}
}

// maximize finds the likeliest strengths by Newton's method, with steps short
// enough not to overshoot.
func (m *model) maximize() []float64 {
	const maxSteps, tolerance = 500, 1e-9
	strength := make([]float64, m.players)
	for range maxSteps {
		gradient, information := m.derivatives(strength)
		step := information.solve(gradient)
		length := floats.Norm(step, math.Inf(1))
		floats.AddScaled(strength, 1/(1+length), step)
		if length < tolerance {
			break
		}
	}
	return strength
}

// variances returns the variance of each player's distance from the mean of zero.
func (m *model) variances(strength []float64, zero []int) []float64 {
	_, information := m.derivatives(strength)
	inverse := information.invert()
	spread, draws := m.spread(strength, inverse), m.imaginaryDraws(strength)

	origin := make([]float64, m.players)
	for _, player := range zero {
		floats.AddScaled(origin, 1/float64(len(zero)), inverse[player])
	}
	variances := make([]float64, m.players)
	influence := make([]float64, m.players) // It is that of each player's points on the distance.
	for i := range variances {
		floats.SubTo(influence, inverse[i], origin)
		variances[i] = spread.power(influence) + squaredError(draws, influence)
	}
	return variances
}

// spread returns the covariance of the real games' gradient, judged by the residuals.
func (m *model) spread(strength []float64, inverse inverse) network {
	spread := m.faintNetwork()
	for _, u := range m.matchUps {
		p := u.expected(strength)
		variance := 0.0
		for _, o := range u.observations {
			// The fit bends towards each observation by its leverage, which hides
			// that share of its variance.
			leverage := o.weight * p * (1 - p) * inverse.resistance(u.a, u.b)
			residual := o.weight * (o.score - p)
			variance += residual * residual / max(1-leverage, 0.01)
		}
		spread.join(u.a, u.b, variance)
	}
	return spread
}

// An imaginaryDraw is a match-up's share of the prior.
type imaginaryDraw struct {
	a, b     int
	variance float64
	gift     float64 // The weaker player gets so many points more than it would from real games.
}

func (m *model) imaginaryDraws(strength []float64) []imaginaryDraw {
	draws := make([]imaginaryDraw, len(m.matchUps))
	for i, u := range m.matchUps {
		draws[i] = imaginaryDraw{u.a, u.b, u.imaginaryDraws * priorVariance, u.imaginaryDraws * math.Abs(u.expected(strength)-0.5)}
	}
	return draws
}

// squaredError returns how far the imaginary draws may have moved a distance: by chance, or all
// one way if that is more. They do add up across a wide gap, such as that between a class's broken
// bots and the rest, which they narrow.
func squaredError(draws []imaginaryDraw, influence []float64) float64 {
	var variance, bias float64
	for _, d := range draws {
		effect := math.Abs(influence[d.a] - influence[d.b])
		variance += d.variance * effect * effect
		bias += d.gift * effect
	}
	return max(variance, bias*bias)
}

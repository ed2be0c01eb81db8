package rating

import "math"

// A Pentanomial counts the pairs in which a player took 0, ½, 1, 1½ and 2 points.
type Pentanomial [5]int

// Difference returns how much stronger the player is than the opponent.
func (p Pentanomial) Difference() Rating {
	var pairs []Pair
	for halves, count := range p {
		for range count {
			pairs = append(pairs, Pair{A: 0, B: 1, Games: 2, Points: float64(halves) / 2})
		}
	}
	r := Fit(2, pairs)[0] // the opponent is as far below the mean
	return Rating{2 * r.Elo, 2 * r.Low, 2 * r.High}
}

// An SPRT is a sequential probability ratio test of whether a player is Elo1
// stronger than the opponent, or only Elo0. Each kind of error has probability 5%.
type SPRT struct {
	Elo0, Elo1 float64
}

// A Verdict is the state of a sequential test.
type Verdict string

// The verdicts.
const (
	Undecided Verdict = "undecided"
	Better    Verdict = "better"     // Elo1 is accepted
	NotBetter Verdict = "not_better" // Elo0 is accepted
)

// Verdict returns what the test concludes from the pairs so far.
func (t SPRT) Verdict(p Pentanomial) Verdict {
	const errorRate = 0.05
	switch llr, bound := t.LLR(p), math.Log((1-errorRate)/errorRate); {
	case llr >= bound:
		return Better
	case llr <= -bound:
		return NotBetter
	}
	return Undecided
}

// LLR returns the generalised log-likelihood ratio of Elo1 against Elo0.
func (t SPRT) LLR(p Pentanomial) float64 {
	const unseen = 1e-3 // keeps every score possible, as fastchess does
	var counts [5]float64
	for i, n := range p {
		counts[i] = max(float64(n), unseen)
	}
	return logLikelihood(counts, logistic(t.Elo1/eloPerLogit)) - logLikelihood(counts, logistic(t.Elo0/eloPerLogit))
}

// logLikelihood returns, up to a constant, the log-likelihood of the counts
// under the likeliest distribution with the given mean score. That distribution
// divides the frequency of each score x by 1+θ(x-mean), for the θ found here by
// bisection.
func logLikelihood(counts [5]float64, mean float64) float64 {
	sum := func(term func(offset float64) float64) (total float64) {
		for i, n := range counts {
			total += n * term(float64(i)/4-mean)
		}
		return total
	}
	low, high, theta := -1/(1-mean), 1/mean, 0.0
	for range 60 {
		theta = (low + high) / 2
		if sum(func(offset float64) float64 { return offset / (1 + theta*offset) }) > 0 {
			low = theta
		} else {
			high = theta
		}
	}
	return -sum(func(offset float64) float64 { return math.Log(1 + theta*offset) })
}

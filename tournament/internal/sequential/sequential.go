// Package sequential decides between two means of a score, and may be asked again after
// each new observation without erring more often.
//
// Two rules share the 5% chance of each kind of error, and the first to decide ends the test. A
// sequential probability ratio test has nearly all of it, and decides close contests. A bet on each
// observation, at odds that are fair if the hypothesis is true, has the rest: it is won when the
// fortune has grown hundreds of times over, and so decides routs. Ville's inequality bounds its errors.
package sequential

import (
	"math"

	"github.com/planetwars/planetwars/tournament/rating"
)

// A Sample counts scores that run from 0 to 1 in equal steps. It has at least two steps.
type Sample []int

func (s Sample) score(step int) float64 { return float64(step) / float64(len(s)-1) }

// A Bet is the rule for routs. Stored comparisons depend on those below.
type Bet struct {
	stakes []float64 // The fortune is split evenly among them, and each bets that share of its part.
	errors float64   // It is the rule's part of the 5%.
}

// OnPairs suits scores that are seldom 0 for a clear winner, such as those of a pair of games.
func OnPairs() Bet { return Bet{stakes: []float64{0.8}, errors: 0.001} }

// OnGames suits the scores of single games. The bold stake ends a clean sweep, and the other
// outlasts a few losses.
func OnGames() Bet { return Bet{stakes: []float64{0.45, 0.92}, errors: 0.003} }

// Decide chooses between two means, with 0 < low < high < 1, of which high is the better.
// The likelihood ratio does so soonest when the truth is near them. But no one observation
// can move it far, so a second rule watches for a truth that lies far outside.
func (s Sample) Decide(low, high float64, bet Bet) rating.Verdict {
	ratioErrors := 0.05 - bet.errors
	llr, bound := s.LLR(low, high), math.Log((1-ratioErrors)/ratioErrors)
	switch {
	case llr >= bound:
		return rating.Better
	case llr <= -bound:
		return rating.NotBetter
	case s.isRout(bet, func(score float64) float64 { return score / low }):
		return rating.Better
	case s.isRout(bet, func(score float64) float64 { return (1 - score) / (1 - high) }):
		return rating.NotBetter
	}
	return rating.Undecided
}

// isRout stakes part of a fortune on each observation in turn, at a payout that is fair
// under the mean in doubt. If that mean is true, the chance that the fortune ever grows
// n-fold is at most 1/n (Ville's inequality).
func (s Sample) isRout(bet Bet, payout func(score float64) float64) bool {
	fortune := 0.0
	for _, stake := range bet.stakes {
		logGrowth := 0.0
		for step, n := range s {
			logGrowth += float64(n) * math.Log(1-stake+stake*payout(s.score(step)))
		}
		fortune += math.Exp(logGrowth) / float64(len(bet.stakes))
	}
	return fortune >= 1/bet.errors
}

// LLR returns the generalised log-likelihood ratio of the high mean against the low.
func (s Sample) LLR(low, high float64) float64 {
	return s.logLikelihood(high) - s.logLikelihood(low)
}

// logLikelihood returns, up to a constant, the log-likelihood of the sample under the
// likeliest distribution with the given mean. That distribution divides the frequency of
// each score x by 1+θ(x-mean), for the θ found here by bisection.
func (s Sample) logLikelihood(mean float64) float64 {
	const unseen = 1e-3 // It keeps every score possible, as fastchess does.
	sum := func(term func(offset float64) float64) (total float64) {
		for step, n := range s {
			total += max(float64(n), unseen) * term(s.score(step)-mean)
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

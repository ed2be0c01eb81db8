package elo

import (
	"github.com/planetwars/planetwars/tournament/internal/sequential"
	"github.com/planetwars/planetwars/tournament/rating"
)

// Difference returns how much stronger the player is than the opponent.
func Difference(p rating.Pentanomial) rating.Rating {
	var pairs []Pair
	for halves, count := range p {
		for range count {
			pairs = append(pairs, Pair{A: 0, B: 1, Games: 2, Points: float64(halves) / 2})
		}
	}
	r := Fit(2, pairs)[0] // The opponent is as far below the mean.
	return rating.Rating{Elo: 2 * r.Elo, Low: 2 * r.Low, High: 2 * r.High}
}

// Decide returns what a test concludes from the scores so far. It decides a rout before
// the likelihood ratio alone would.
func Decide(t rating.SPRT, p rating.Pentanomial, bet sequential.Bet) rating.Verdict {
	low, high := scores(t)
	return sequential.Sample(p[:]).Decide(low, high, bet)
}

// LLR returns the generalised log-likelihood ratio of Elo1 against Elo0.
func LLR(t rating.SPRT, p rating.Pentanomial) float64 { return sequential.Sample(p[:]).LLR(scores(t)) }

// scores returns the mean scores at Elo0 and Elo1.
func scores(t rating.SPRT) (low, high float64) {
	return logistic(t.Elo0 / eloPerLogit), logistic(t.Elo1 / eloPerLogit)
}

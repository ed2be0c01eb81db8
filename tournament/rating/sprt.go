package rating

import "github.com/planetwars/planetwars/tournament/internal/sequential"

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
	r := Fit(2, pairs)[0] // The opponent is as far below the mean.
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
	Better    Verdict = "better"     // Elo1 is accepted.
	NotBetter Verdict = "not_better" // Elo0 is accepted.
)

// Verdict returns what the test concludes from the pairs so far. It decides a rout before
// the likelihood ratio alone would.
func (t SPRT) Verdict(p Pentanomial) Verdict {
	switch sequential.Sample(p[:]).Decide(t.scores()) {
	case sequential.High:
		return Better
	case sequential.Low:
		return NotBetter
	default:
		return Undecided
	}
}

// LLR returns the generalised log-likelihood ratio of Elo1 against Elo0.
func (t SPRT) LLR(p Pentanomial) float64 { return sequential.Sample(p[:]).LLR(t.scores()) }

// scores returns the mean scores at Elo0 and Elo1.
func (t SPRT) scores() (low, high float64) {
	return logistic(t.Elo0 / eloPerLogit), logistic(t.Elo1 / eloPerLogit)
}

// Package rating holds the measures of a bot's strength: its record, its Elo rating, and the
// verdict of a sequential test. Their unit of evidence is the map: one game on it, or two with
// the seats swapped.
package rating

// A Rating is an Elo rating with its 95% interval.
type Rating struct {
	Elo, Low, High float64
}

// A Pentanomial counts the pairs in which a player took 0, ½, 1, 1½ and 2 points.
type Pentanomial [5]int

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

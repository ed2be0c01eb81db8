// Package paired measures how much better one version of a bot does than another when
// both meet the same opponents on the same maps.
//
// The gain is in Elo, as if each opponent had one rating, so an opponent that both
// versions always beat does not dilute it. The unit of evidence is the map: what it does
// to both versions cancels, and what it does against every opponent counts once.
package paired

import (
	"math"

	"github.com/planetwars/planetwars/tournament/internal/sequential"
	"github.com/planetwars/planetwars/tournament/rating"
)

const (
	eloPerLogit = 400 / math.Ln10
	z95         = 1.959964
	wholePair   = 4 // It is in half points.
)

// A Meeting is the half points, 0 to 4, that each version took from one opponent on a
// map. A single game there counts as a pair that went its way twice.
type Meeting struct{ New, Old int }

// A Tally counts maps. It is not safe for concurrent use.
type Tally struct {
	maps        [][]Meeting       // They are indexed by map, then by opponent.
	totals      []Meeting         // They are indexed by opponent.
	differences sequential.Sample // It counts the maps' differences in half points, up from the old version's taking all.
}

// NewTally returns a tally for one or more opponents.
func NewTally(opponents int) *Tally {
	return &Tally{totals: make([]Meeting, opponents), differences: make(sequential.Sample, 2*wholePair*opponents+1)}
}

// Add counts a map, which has a meeting for each opponent.
func (t *Tally) Add(meetings []Meeting) {
	step := len(t.differences) / 2
	for opponent, m := range meetings {
		t.totals[opponent].New += m.New
		t.totals[opponent].Old += m.Old
		step += m.New - m.Old
	}
	t.differences[step]++
	t.maps = append(t.maps, meetings)
}

// Maps returns how many have been counted.
func (t *Tally) Maps() int { return len(t.maps) }

// IsOneSided reports whether each opponent has won all its games or lost them all, and
// so says nothing about the versions.
func (t *Tally) IsOneSided() bool {
	all := wholePair * t.Maps()
	for _, total := range t.totals {
		if total != (Meeting{}) && total != (Meeting{all, all}) {
			return false
		}
	}
	return true
}

// Verdict returns what a sequential test concludes from the maps so far.
func (t *Tally) Verdict(test rating.SPRT) rating.Verdict {
	return t.differences.Decide(t.meanStep(test.Elo0), t.meanStep(test.Elo1), sequential.OnPairs())
}

// LLR returns the test's log-likelihood ratio.
func (t *Tally) LLR(test rating.SPRT) float64 {
	return t.differences.LLR(t.meanStep(test.Elo0), t.meanStep(test.Elo1))
}

// meanStep returns the mean of differences that a gain would give.
func (t *Tally) meanStep(elo float64) float64 { return (1 + t.meanLead(elo/eloPerLogit)) / 2 }

// meanLead is the lead in score that a gain in logits would give over all the opponents.
func (t *Tally) meanLead(gain float64) float64 {
	sum := 0.0
	for opponent := range t.totals {
		newScore, oldScore := t.expected(opponent, gain)
		sum += newScore - oldScore
	}
	return sum / float64(len(t.totals))
}

// expected returns the two scores against an opponent that are a gain apart in logits,
// and have the mean that was seen.
func (t *Tally) expected(opponent int, gain float64) (newScore, oldScore float64) {
	seenNew, seenOld := t.scores(opponent)
	mean := (seenNew + seenOld) / 2
	tilt, spread := math.Tanh(gain/2), 4*mean*(1-mean)
	lead := tilt * spread / (1 + math.Sqrt(1-tilt*tilt*spread))
	return mean + lead/2, mean - lead/2
}

// scores returns the versions' scores against an opponent.
func (t *Tally) scores(opponent int) (newScore, oldScore float64) {
	score := func(halfPoints int) float64 {
		return (float64(halfPoints)/wholePair + t.priorPairs()/2) / t.weight()
	}
	return score(t.totals[opponent].New), score(t.totals[opponent].Old)
}

// priorPairs is each opponent's share of one imaginary draw, which keeps a gain finite.
func (t *Tally) priorPairs() float64 { return 0.5 / float64(len(t.totals)) }

// weight is the number of pairs that a version has played against an opponent.
func (t *Tally) weight() float64 { return float64(t.Maps()) + t.priorPairs() }

// Gain returns how much stronger the new version is.
func (t *Tally) Gain() rating.Rating {
	gain := t.likeliestGain()
	elo, margin := eloPerLogit*gain, eloPerLogit*z95*math.Sqrt(t.variance(gain))
	return rating.Rating{Elo: elo, Low: elo - margin, High: elo + margin}
}

// likeliestGain finds by bisection the gain that gives the lead that was seen.
func (t *Tally) likeliestGain() float64 {
	seen := 0.0
	for opponent := range t.totals {
		newScore, oldScore := t.scores(opponent)
		seen += (newScore - oldScore) / float64(len(t.totals))
	}
	low, high := -30.0, 30.0
	for range 60 {
		if middle := (low + high) / 2; t.meanLead(middle) < seen {
			low = middle
		} else {
			high = middle
		}
	}
	return (low + high) / 2
}

// variance estimates that of the gain from the spread of the maps (a sandwich estimate).
func (t *Tally) variance(gain float64) float64 {
	const priorSpread = 0.1 // Maps without surprises then do not claim an interval of nothing.
	information, surprises := 0.0, make([]float64, t.Maps())
	for opponent := range t.totals {
		newScore, oldScore := t.expected(opponent, gain)
		newSlope, oldSlope := newScore*(1-newScore), oldScore*(1-oldScore)
		information += t.weight() * newSlope * oldSlope / (newSlope + oldSlope)
		for i, meetings := range t.maps {
			newSurprise := float64(meetings[opponent].New)/wholePair - newScore
			oldSurprise := float64(meetings[opponent].Old)/wholePair - oldScore
			surprises[i] += (oldSlope*newSurprise - newSlope*oldSurprise) / (newSlope + oldSlope)
		}
	}
	spread := priorSpread
	for _, surprise := range surprises {
		spread += surprise * surprise
	}
	return spread / (information * information)
}

package duel

import "math"

// A Sharing says which of a series of pairs play both their seats on one map.
//
// Between most versions the second game on a map only repeats the first, and is better spent on
// another. But between versions that mostly mirror each other it cancels the luck of the first, and
// only it can show that they are identical. So pairs share a map until those that one version won
// twice are two more than those in which each won once. The choice for a pair rests on a fixed
// number of earlier ones, so it cannot bias a score, nor depend on how many are played at once.
type Sharing struct {
	shared    int  // So many pairs are known to share.
	isSettled bool // The rest do not.

	counted, echo int
}

// NewSharing returns that of a series that has no results yet. Against opponents, the two
// versions' games on a map already cancel each other's luck.
func NewSharing(s Sides) Sharing {
	switch {
	case !s.FairMaps:
		return Sharing{shared: math.MaxInt, isSettled: true}
	case len(s.Opponents) > 0:
		return Sharing{isSettled: true}
	}
	return Sharing{shared: clearEcho}
}

const clearEcho = 2

// Maps returns how many maps a pair has, counting pairs from 0. It is 1 or 2, or 0 if that
// depends on results to come.
func (s *Sharing) Maps(pair int) int {
	switch {
	case pair < s.shared:
		return 1
	case s.isSettled:
		return 2
	}
	return 0
}

// Add takes the [Tally.Echo] of the next pair, or 0 if it was not played.
func (s *Sharing) Add(echo int) {
	s.counted++
	s.echo += echo
	s.isSettled = s.isSettled || s.echo >= clearEcho
	if !s.isSettled {
		s.shared = 2 * s.counted // Looking ahead keeps many jobs busy.
	}
}

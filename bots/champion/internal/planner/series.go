package planner

import "slices"

// A series holds a number for each turn from now, up to the last in view.
type series []int

// addLater adds other to s, the given number of turns later.
func (s series) addLater(other series, turns int) {
	if turns >= len(s) {
		return
	}
	later := s[turns:]
	for t, n := range other[:len(later)] {
		later[t] += n
	}
}

// resized returns a slice of n elements, in the memory of s if that is enough.
// The elements keep whatever they held.
func resized[S ~[]E, E any](s S, n int) S {
	return slices.Grow(s[:0], n)[:n]
}

// zeroed is like resized, but clears the elements.
func zeroed[S ~[]E, E any](s S, n int) S {
	s = resized(s, n)
	clear(s)
	return s
}

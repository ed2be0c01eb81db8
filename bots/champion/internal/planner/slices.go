package planner

import "slices"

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

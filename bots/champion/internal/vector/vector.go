// Package vector does the planner's arithmetic on whole series of numbers.
//
// Each kernel has a portable form, which defines it, and one for AVX2, which
// gives the same results. The numbers are plain ints, so that nothing can
// overflow in one form and not in the other.
package vector

import "slices"

// block is how many numbers the assembly holds in registers at once.
const block = 32

// A Series is numbers, padded to a whole number of blocks. No kernel carries a
// number to a lower index, so what the padding holds does not matter.
//
// The series that are given to one call must be equally long.
type Series []int

func padded(n int) int { return (n + block - 1) / block * block }

// Resized returns a series of at least n numbers, in the memory of s if that is
// enough. The numbers keep whatever they held.
func (s Series) Resized(n int) Series {
	return slices.Grow(s[:0], padded(n))[:padded(n)]
}

// Subtract takes each number of other from that of s.
func (s Series) Subtract(other Series) { subtract(s, other) }

// A Step is an amount that counts from an index on, which is not negative.
type Step struct{ From, Amount int }

// SetStepped sets s to base plus the steps. The two series may be the same.
func (s Series) SetStepped(base Series, steps []Step) { setStepped(s, base, steps) }

// SetSum sets s to base plus some rows of a table, each of which is moved to
// higher indices by delays[row]. The two series may be the same.
func (s Series) SetSum(base Series, t *Table, rows []int, delays []uint16) {
	setSum(s, base, t, rows, delays)
}

// FirstNegative returns the least i, no less than from, for which
//
//	sign*s[i] + offset + slope*i < 0
//
// or len(s) if there is none. The sign is 1 or -1, and the slope fits in 31 bits.
func (s Series) FirstNegative(from, sign, offset, slope int) int {
	return firstNegative(s, from, sign, offset, slope)
}

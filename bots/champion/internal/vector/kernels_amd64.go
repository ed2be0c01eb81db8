package vector

import "golang.org/x/sys/cpu"

//nolint:unused // The assembly reads them.
var (
	// Without AVX2, each kernel jumps to its portable form. The choice is made in
	// assembly because a call through Go would add much to so short a kernel.
	hasAVX2 = cpu.X86.HasAVX2

	// indices are those of a block, by which a slope is multiplied.
	indices = [block]int{
		0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
		16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31,
	}

	// stepMasks, read from the index block-i, is a mask for the numbers from i on.
	stepMasks = [2 * block]int{
		block: -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
		-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
	}
)

//go:noescape
func subtract(s, other Series)

//go:noescape
func setStepped(s, base Series, steps []Step)

//go:noescape
func setSum(s, base Series, t *Table, rows []int, delays []uint16)

//go:noescape
func firstNegative(s Series, from, sign, offset, slope int) int

//go:build !amd64

package vector

func subtract(s, other Series) { subtractPortable(s, other) }

func setStepped(s, base Series, steps []Step) { setSteppedPortable(s, base, steps) }

func setSum(s, base Series, t *Table, rows []int, delays []uint16) {
	setSumPortable(s, base, t, rows, delays)
}

func firstNegative(s Series, from, sign, offset, slope int) int {
	return firstNegativePortable(s, from, sign, offset, slope)
}

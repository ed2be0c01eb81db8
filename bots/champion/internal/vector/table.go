package vector

// A Table is series of one length. Each follows as many zeros as it has numbers,
// so that it is delayed merely by reading from an earlier address.
type Table struct {
	rows, length int
	numbers      []int
}

// Resize gives the table so many rows of at least n numbers. They keep what they
// held only if its shape stays the same.
func (t *Table) Resize(rows, n int) {
	if length := padded(n); rows != t.rows || length != t.length {
		*t = Table{rows, length, Series(t.numbers).Resized(2 * rows * length)}
		clear(t.numbers)
	}
}

// Row returns a row, which may be changed in place.
func (t *Table) Row(row int) Series {
	start := (2*row + 1) * t.length
	return t.numbers[start : start+t.length : start+t.length]
}

package viewer

import "strconv"

// A table is rows of numbers, laid end to end.
type table = []int

// A list is the items of a JSON array, without its brackets. Most of a game's
// numbers take less memory this way than as integers.
type list []byte

func (l *list) add(numbers ...int) {
	for _, n := range numbers {
		l.separate()
		*l = strconv.AppendInt(*l, int64(n), 10)
	}
}

// addRow adds an array of numbers as one item.
func (l *list) addRow(numbers table) {
	l.separate()
	*l = append(*l, '[')
	l.add(numbers...)
	*l = append(*l, ']')
}

// separate adds a comma, unless the next item is the first of its array.
func (l *list) separate() {
	if n := len(*l); n > 0 && (*l)[n-1] != '[' {
		*l = append(*l, ',')
	}
}

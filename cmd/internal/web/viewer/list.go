package viewer

import "strconv"

// A list is the items of a JSON array, without its brackets. Most of a game's
// numbers take less memory this way than as integers.
type list []byte

func (l *list) add(numbers ...int) {
	for _, n := range numbers {
		if len(*l) > 0 {
			*l = append(*l, ',')
		}
		*l = strconv.AppendInt(*l, int64(n), 10)
	}
}

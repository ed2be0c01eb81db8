package protocol

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/engine"
)

// ErrNotOrder is the error for a line that is not three numbers, such as a
// debugging print.
var ErrNotOrder = errors.New("an order must be three whole numbers: source, destination, ships")

// ParseOrder reads one line of a bot's reply, with any spacing. It returns
// [ErrNotOrder] unless the line is three numbers, and another error if they
// are not all integers. Whether the order is legal depends on the state.
func ParseOrder(line []byte) (engine.Order, error) {
	var n [3]int
	if !scanNumbers(line, n[:]) {
		words := strings.Fields(string(line))
		if len(words) != len(n) {
			return engine.Order{}, ErrNotOrder
		}
		var invalid error
		for i, word := range words {
			var err error
			switch n[i], err = strconv.Atoi(word); {
			case err == nil:
			case !isNumeral(word):
				return engine.Order{}, ErrNotOrder
			case errors.Is(err, strconv.ErrRange):
				invalid = fmt.Errorf("%.40s is too large", word)
			default:
				invalid = fmt.Errorf("%.40s is not written as a whole number", word)
			}
		}
		if invalid != nil {
			return engine.Order{}, invalid
		}
	}
	return engine.Order{Source: n[0], Destination: n[1], Ships: n[2]}, nil
}

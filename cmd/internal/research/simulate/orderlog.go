package simulate

import (
	"iter"
	"math"

	"github.com/planetwars/planetwars/engine"
)

// An orderLog holds the orders of a game's turns, as uvarints. Every episode keeps one in
// case it is saved, and it takes a tenth of the memory of a replay's turns.
type orderLog []byte

// add appends a turn's legal orders.
func (l *orderLog) add(orders [2][]engine.Order) {
	data := *l
	for _, list := range orders {
		data = appendNumbers(data, len(list))
		for _, o := range list {
			data = appendNumbers(data, o.Source, o.Destination, o.Ships)
		}
	}
	*l = data
}

// turns yields each turn's orders, in slices that it then reuses.
func (l orderLog) turns() iter.Seq[[2][]engine.Order] {
	return func(yield func([2][]engine.Order) bool) {
		r := numberReader{data: l}
		next := func() int { return r.next(0, math.MaxInt) }
		var orders [2][]engine.Order
		for len(r.data) > 0 {
			for seat := range orders {
				orders[seat] = orders[seat][:0]
				for range next() {
					orders[seat] = append(orders[seat], engine.Order{Source: next(), Destination: next(), Ships: next()})
				}
			}
			if !yield(orders) {
				return
			}
		}
	}
}

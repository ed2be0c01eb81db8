package action

import (
	"math"

	"github.com/planetwars/planetwars/engine"
)

// Raw is the [Form] of any number of orders, each as three int64s: source, destination and ships.
type Raw struct{}

const rawOrderSize = 3 * 8

// Fits implements [Form].
func (Raw) Fits(a Action) bool { return len(a)%rawOrderSize == 0 }

// AppendOrders implements [Form].
func (Raw) AppendOrders(orders []engine.Order, a Action, _ *Turn, _ engine.Player) []engine.Order {
	for ; len(a) > 0; a = a[rawOrderSize:] {
		orders = append(orders, engine.Order{Source: readInt(a), Destination: readInt(a[8:]), Ships: readInt(a[16:])})
	}
	return orders
}

// readInt saturates where an int has only 32 bits.
func readInt(data []byte) int {
	return int(min(max(int64(little.Uint64(data)), math.MinInt), math.MaxInt))
}

// Nearest implements [Form].
func (Raw) Nearest(orders []engine.Order, _ *Turn) (a Action) {
	for _, o := range orders {
		for _, n := range [...]int{o.Source, o.Destination, o.Ships} {
			a = little.AppendUint64(a, uint64(n))
		}
	}
	return a
}

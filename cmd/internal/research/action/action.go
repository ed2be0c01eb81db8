// Package action writes a turn's orders as the numbers that a learning agent gives, and reads
// them back. docs/training.md describes each form.
package action

import (
	"encoding/binary"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
)

var little = binary.LittleEndian

// An Action is little-endian numbers, whose meaning its [Form] gives.
type Action []byte

// A Turn is a state in which players act. One can serve many states in turn, and keeps its memory.
type Turn struct {
	*engine.State
	forecast   forecast.Forecast
	isForecast bool
}

// Begin makes t the turn of a state, which must not change while t is in use.
func (t *Turn) Begin(s *engine.State) *Turn {
	t.State, t.isForecast = s, false
	return t
}

// future returns the state's forecast, which few actions need.
func (t *Turn) future() *forecast.Forecast {
	if !t.isForecast {
		t.forecast.Reset(t.State)
		t.isForecast = true
	}
	return &t.forecast
}

// A Form is one way to write orders.
type Form interface {
	// Fits reports whether an action has a length that the form can read.
	Fits(Action) bool

	// AppendOrders appends the orders that an action stands for. Except for those of [Raw], they
	// are legal and normalized whatever its numbers are.
	AppendOrders(orders []engine.Order, a Action, t *Turn, player engine.Player) []engine.Order

	// Nearest returns the action that comes nearest to legal, normalized orders.
	Nearest(orders []engine.Order, t *Turn) Action
}

// The forms of a fixed length are uint16s.

func (a Action) at(i int) int { return int(little.Uint16(a[2*i:])) }

func (a Action) set(i, n int) { little.PutUint16(a[2*i:], uint16(n)) }

// cutSource parts normalized orders into the first, which are those from a planet, and the rest.
func cutSource(orders []engine.Order, planet int) (own, rest []engine.Order) {
	n := 0
	for n < len(orders) && orders[n].Source == planet {
		n++
	}
	return orders[:n], orders[n:]
}

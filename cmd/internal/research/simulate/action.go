package simulate

import (
	"errors"
	"fmt"
	"math"

	"github.com/planetwars/planetwars/engine"
)

// wholeShare is the share that sends all of a planet's ships.
const wholeShare = 10

// An action is what an agent does in a turn, as int64s. By default those are a target for
// each planet and then a share for each. Raw orders are each a source, a destination and
// a number of ships.
type action []byte

func (a action) len() int { return len(a) / 8 }

// at saturates where an int has only 32 bits.
func (a action) at(i int) int {
	return int(min(max(int64(little.Uint64(a[8*i:])), math.MinInt), math.MaxInt))
}

// readActions cuts the actions from the front of a request's parts, and checks all that
// does not depend on a position.
func (f format) readActions(parts [][]byte) (actions []action, rest [][]byte, err error) {
	if len(parts) < 2 {
		return nil, nil, errors.New("the request has no actions")
	}
	lengths, numbers := action(parts[0]), action(parts[1])
	actions = make([]action, lengths.len())
	for i := range actions {
		length := lengths.at(i)
		if length < 0 || length > numbers.len() {
			return nil, nil, errors.New("the actions are shorter than their lengths")
		}
		actions[i], numbers = numbers[:8*length], numbers[8*length:]
		if err := f.checkAction(actions[i]); err != nil {
			return nil, nil, err
		}
	}
	return actions, parts[2:], nil
}

func (f format) checkAction(a action) error {
	if f.RawOrders {
		if a.len()%3 != 0 {
			return fmt.Errorf("each order has 3 numbers, but an action has %d", a.len())
		}
		return nil
	}
	if a.len() != 2*f.MaxPlanets {
		return fmt.Errorf("an action has %d numbers, not %d", 2*f.MaxPlanets, a.len())
	}
	for planet := range f.MaxPlanets {
		if target := a.at(planet); target < 0 || target >= f.MaxPlanets {
			return fmt.Errorf("planet %d's target must be 0 to %d, not %d", planet, f.MaxPlanets-1, target)
		}
		if share := a.at(f.MaxPlanets + planet); share < 0 || share > wholeShare {
			return fmt.Errorf("planet %d's share must be 0 to %d tenths, not %d (an action has all the targets, then all the shares)",
				planet, wholeShare, share)
		}
	}
	return nil
}

// appendOrders appends the orders that a checked action stands for. Only raw ones can be
// illegal.
func (f format) appendOrders(orders []engine.Order, a action, s *engine.State, player engine.Player) []engine.Order {
	if f.RawOrders {
		for i := 0; i < a.len(); i += 3 {
			orders = append(orders, engine.Order{Source: a.at(i), Destination: a.at(i + 1), Ships: a.at(i + 2)})
		}
		return orders
	}
	for source, planet := range s.Planets {
		if planet.Owner != player {
			continue
		}
		share := int64(a.at(f.MaxPlanets + source))
		order := engine.Order{Source: source, Destination: a.at(source), Ships: int(int64(planet.Ships) * share / wholeShare)}
		if order.Destination < len(s.Planets) && !order.Idle() {
			orders = append(orders, order)
		}
	}
	return orders
}

package simulate

import (
	"errors"
	"fmt"

	"github.com/planetwars/planetwars/cmd/internal/research/action"
	"github.com/planetwars/planetwars/cmd/internal/research/feature"
	"github.com/planetwars/planetwars/engine"
)

const (
	maxHorizon         = 1000
	maxOrdersPerPlanet = 32

	// maxCells bounds the numbers in a batch of observations and actions, and so every length
	// and index in a message.
	maxCells = 1 << 29
)

// A format is the shape of observations and actions. Errors call its fields by their names
// in Python.
type format struct {
	MaxPlanets      int  `json:"max_planets"`
	Horizon         int  `json:"horizon"`
	Features        bool `json:"features"`
	RawOrders       bool `json:"raw_orders"`
	OrdersPerPlanet int  `json:"orders_per_planet"` // It is 0 for the other two forms of action.
}

func (f format) check() error {
	switch {
	case f.MaxPlanets < 1 || f.MaxPlanets > engine.MaxPlanets:
		return fmt.Errorf("max_planets must be 1 to %d, not %d", engine.MaxPlanets, f.MaxPlanets)
	case f.Horizon < 1 || f.Horizon > maxHorizon:
		return fmt.Errorf("horizon must be 1 to %d, not %d", maxHorizon, f.Horizon)
	case f.OrdersPerPlanet < 0 || f.OrdersPerPlanet > maxOrdersPerPlanet:
		return fmt.Errorf("orders_per_planet must be 1 to %d, not %d", maxOrdersPerPlanet, f.OrdersPerPlanet)
	}
	return nil
}

func (f format) form() action.Form {
	switch {
	case f.RawOrders:
		return action.Raw{}
	case f.OrdersPerPlanet > 0:
		return action.Slots{Planets: f.MaxPlanets, PerPlanet: f.OrdersPerPlanet}
	}
	return action.Shares{Planets: f.MaxPlanets}
}

// checkPlanets refuses a board that the arrays cannot hold.
func (f format) checkPlanets(name string, planets int) error {
	if planets > f.MaxPlanets {
		return fmt.Errorf("%s has %d planets, but max_planets is %d", name, planets, f.MaxPlanets)
	}
	return nil
}

// checkBatch refuses more observations than one message should hold.
func (f format) checkBatch(count int) error {
	columns := planetColumns + 2*f.Horizon
	if f.Features {
		columns = feature.Columns
	}
	most := maxCells / (f.MaxPlanets * (columns + f.MaxPlanets + 2*f.OrdersPerPlanet))
	if count > most {
		return fmt.Errorf("a batch can hold %d observations of this size, not %d", most, count)
	}
	return nil
}

// readActions cuts the actions from the front of a request's parts.
func readActions(form action.Form, parts [][]byte) (actions []action.Action, rest [][]byte, err error) {
	if len(parts) < 2 {
		return nil, nil, errors.New("the request has no actions")
	}
	lengths, numbers := parts[0], parts[1]
	actions = make([]action.Action, len(lengths)/4)
	for i := range actions {
		length := little.Uint32(lengths[4*i:])
		if uint64(length) > uint64(len(numbers)) {
			return nil, nil, errors.New("the actions are shorter than their lengths")
		}
		if actions[i], numbers = numbers[:length], numbers[length:]; !form.Fits(actions[i]) {
			return nil, nil, fmt.Errorf("no action has %d bytes", length)
		}
	}
	return actions, parts[2:], nil
}

// actionParts returns the two parts of a reply that hold actions.
func actionParts(actions []action.Action) [][]byte {
	var lengths, numbers []byte
	for _, a := range actions {
		lengths, numbers = little.AppendUint32(lengths, uint32(len(a))), append(numbers, a...)
	}
	return [][]byte{lengths, numbers}
}

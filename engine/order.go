package engine

import (
	"cmp"
	"fmt"
	"slices"
)

// An Order sends ships from one planet to another. An order of no ships, or
// from a planet to itself, is legal and launches nothing.
type Order struct {
	Source      int
	Destination int
	Ships       int
}

// String returns the order as a line of the protocol, without the newline.
func (o Order) String() string {
	return fmt.Sprintf("%d %d %d", o.Source, o.Destination, o.Ships)
}

// Idle reports whether the order launches nothing.
func (o Order) Idle() bool { return o.Ships == 0 || o.Source == o.Destination }

// An OrderError describes an illegal order.
type OrderError struct {
	Player Player
	Index  int // This is the order's position in the player's list.
	Order  Order
	Rule   string // This is the rule that it breaks, in words.
}

func (e *OrderError) Error() string {
	return fmt.Sprintf("player %d's order %q: %s", e.Player, e.Order, e.Rule)
}

// CheckOrders returns an [*OrderError] for the first of a player's orders that
// is illegal, or nil if the player may give them all in one turn.
func (s *State) CheckOrders(player Player, orders []Order) error {
	if len(s.Planets) <= smallBoard {
		var sent [smallBoard]int
		return s.checkOrders(player, orders, sent[:])
	}
	var sent [MaxPlanets]int
	return s.checkOrders(player, orders, sent[:])
}

// smallBoard covers the contest's maps, sparing them the cost of zeroing a
// tally for the largest board.
const smallBoard = 32

// checkOrders tallies in sent the ships that leave each planet.
func (s *State) checkOrders(player Player, orders []Order, sent []int) error {
	for i, o := range orders {
		if rule := s.brokenRule(player, o, sent); rule != "" {
			return &OrderError{Player: player, Index: i, Order: o, Rule: rule}
		}
		if !o.Idle() {
			sent[o.Source] += o.Ships
		}
	}
	return nil
}

func (s *State) brokenRule(player Player, o Order, sent []int) string {
	for _, planet := range [...]int{o.Source, o.Destination} {
		if planet < 0 || planet >= len(s.Planets) {
			return fmt.Sprintf("there is no planet %d (they are numbered 0 to %d)", planet, len(s.Planets)-1)
		}
	}
	source, gone := s.Planets[o.Source], sent[o.Source]
	switch {
	case source.Owner == Neutral:
		return fmt.Sprintf("source planet %d is neutral", o.Source)
	case source.Owner != player:
		return fmt.Sprintf("source planet %d belongs to the opponent", o.Source)
	case o.Ships < 0:
		return "the number of ships is negative"
	case o.Ships <= source.Ships-gone:
		return ""
	case gone > 0:
		return fmt.Sprintf("planet %d has only %d ships left after earlier orders sent %d", o.Source, source.Ships-gone, gone)
	default:
		return fmt.Sprintf("planet %d has only %d ships", o.Source, source.Ships)
	}
}

// Normalize rewrites legal orders in place as the fleets that they launch: one
// order a route, sorted by source and destination, none idle.
func Normalize(orders []Order) []Order {
	slices.SortFunc(orders, func(a, b Order) int {
		return cmp.Or(a.Source-b.Source, a.Destination-b.Destination)
	})
	merged := orders[:0]
	for _, o := range orders {
		switch last := len(merged) - 1; {
		case o.Idle():
		case last >= 0 && merged[last].Source == o.Source && merged[last].Destination == o.Destination:
			merged[last].Ships += o.Ships
		default:
			merged = append(merged, o)
		}
	}
	return merged
}

package note

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/engine"
)

// Words returns one player's orders as a label, such as "attack 7 with 30 from 1 and 12 from 4".
func Words(s *engine.State, orders []engine.Order) string {
	var targets []int
	for _, o := range orders {
		if !o.Idle() && !slices.Contains(targets, o.Destination) {
			targets = append(targets, o.Destination)
		}
	}
	if targets == nil {
		return "wait"
	}
	phrases := make([]string, len(targets))
	for i, target := range targets {
		verb, fleets := "attack", []string{}
		for _, o := range orders {
			if o.Destination != target || o.Idle() {
				continue
			}
			fleets = append(fleets, fmt.Sprintf("%d from %d", o.Ships, o.Source))
			switch s.Planets[target].Owner {
			case engine.Neutral:
				verb = "attack neutral"
			case s.Planets[o.Source].Owner:
				verb = "reinforce"
			default:
			}
		}
		phrases[i] = fmt.Sprintf("%s %d with %s", verb, target, strings.Join(fleets, " and "))
	}
	return strings.Join(phrases, "; ")
}

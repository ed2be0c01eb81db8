package say

import (
	"encoding/json"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
)

// Orders are a bot's orders for one turn.
type Orders []engine.Order

// MarshalJSON gives a list of [source, destination, ships], and never null.
func (orders Orders) MarshalJSON() ([]byte, error) {
	triples := make([][3]int, len(orders))
	for i, o := range orders {
		triples[i] = [3]int{o.Source, o.Destination, o.Ships}
	}
	return json.Marshal(triples)
}

// Planet says whose a planet is in the eyes of a bot, as in "neutral, with 20 ships".
func Planet(p engine.Planet) string {
	owner := "neutral"
	switch p.Owner {
	case engine.Me:
		owner = "the bot's"
	case engine.Enemy:
		owner = "the enemy's"
	default:
	}
	return owner + ", with " + text.Count(p.Ships, "ship")
}

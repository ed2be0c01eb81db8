package analysis

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
)

// describePlanet returns words such as "neutral planet 7".
func (c comparison) describePlanet(planet int) string {
	whose := [...]string{engine.Neutral: "neutral", engine.Me: "its own", engine.Enemy: "the enemy's"}
	return fmt.Sprintf("%s planet %d", whose[c.state.Planets[planet].Owner], planet)
}

// describeShips returns words such as "40 ships from planets 3 and 5", for orders to one planet.
func describeShips(orders []engine.Order) string {
	const mostNamed = 3
	var sources []string
	for _, o := range orders {
		sources = append(sources, strconv.Itoa(o.Source))
	}
	ships := text.Count(shipsIn(orders), "ship")
	switch last := len(sources) - 1; {
	case len(sources) == 1:
		return ships + " from planet " + sources[0]
	case len(sources) <= mostNamed:
		return ships + " from planets " + strings.Join(sources[:last], ", ") + " and " + sources[last]
	}
	return ships + " from " + text.Count(len(sources), "planet")
}

// describeSpan returns "5 turns" or "5 to 9 turns".
func describeSpan(least, most int) string {
	if least == most {
		return text.Count(most, "turn")
	}
	return text.Number(least) + " to " + text.Count(most, "turn")
}

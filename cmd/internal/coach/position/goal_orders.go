package position

import (
	"errors"
	"fmt"
	"math"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
)

const (
	anyPlanet = -1
	anyNumber = math.MaxInt
)

// sends is met if the ships that the bot launches on a route, over all the turns, come
// to a number in a range.
type sends struct {
	from, to    int // Either may be anyPlanet.
	least, most int
	attack      bool // Only ships sent while the destination is not the bot's count.
}

func (g sends) String() string {
	switch {
	case g.attack && g.most == 0:
		return fmt.Sprintf("does not attack planet %d%s", g.to, routeEnd("from", g.from))
	case g.attack:
		return fmt.Sprintf("attacks planet %d%s", g.to, routeEnd("from", g.from))
	case g.most == 0 && g.route() == "":
		return "waits"
	}
	return "sends " + g.amount() + g.route()
}

func (g sends) route() string { return routeEnd("from", g.from) + routeEnd("to", g.to) }

// routeEnd returns words such as " from planet 3", or "" for anyPlanet.
func routeEnd(preposition string, planet int) string {
	if planet == anyPlanet {
		return ""
	}
	return fmt.Sprintf(" %s planet %d", preposition, planet)
}

func (g sends) amount() string {
	switch {
	case g.most == 0:
		return "no ships"
	case g.least == g.most:
		return "exactly " + ships(g.most)
	case g.most != anyNumber:
		return "at most " + ships(g.most)
	case g.least == 1:
		return "ships"
	}
	return "at least " + ships(g.least)
}

func ships(n int) string { return plainCount(n, "ship") }

func (g sends) preposition() string {
	if g.least == 0 {
		return "for"
	}
	return "within"
}

func (g sends) planets() []int     { return []int{g.from, g.to} }
func (sends) usualTurns(scene) int { return 1 }

func (g sends) check(s scene) error {
	switch {
	case g.least == 0 && g.most == anyNumber:
		return errors.New("no bot can miss this")
	case g.from == g.to && g.to != anyPlanet:
		return errors.New("no fleet goes from a planet to itself")
	case g.attack && s.start.Planets[g.to].Owner == engine.Me:
		return fmt.Errorf(`planet %d is the bot's own, as the bot is player 1; write "sends ships to planet %[1]d" or "sends no ships to planet %[1]d"`, g.to)
	case s.turns > 1:
		return nil
	case g.from != anyPlanet && s.start.Planets[g.from].Owner != engine.Me:
		return notOurs(s, g.from)
	}
	available := 0
	for i, p := range s.start.Planets {
		if p.Owner == engine.Me && i != g.to && (g.from == anyPlanet || g.from == i) {
			available += p.Ships
		}
	}
	switch {
	case available < g.least:
		return fmt.Errorf("the bot has %s to send that way, so no bot can meet this", text.Count(available, "ship"))
	case g.least == 0 && available <= g.most:
		return fmt.Errorf("the bot has %s to send that way, so no bot can miss this", text.Count(available, "ship"))
	}
	return nil
}

func (g sends) judge(p play) (bool, string) {
	sent, firstTurn := 0, 0
	for s, orders := range p.orders() {
		for _, o := range orders {
			if !g.counts(s, o) {
				continue
			}
			if sent == 0 {
				firstTurn = s.Turn + 1
			}
			sent += o.Ships
		}
	}
	what := "It sent " + text.Count(sent, "ship") + g.route()
	if sent > 0 && p.turns > 1 {
		what += fmt.Sprintf(", starting on turn %d", firstTurn)
	}
	return g.least <= sent && sent <= g.most, what + "."
}

func (g sends) counts(s *engine.State, o engine.Order) bool {
	isOnRoute := (g.from == anyPlanet || g.from == o.Source) && (g.to == anyPlanet || g.to == o.Destination)
	return isOnRoute && (!g.attack || s.Planets[o.Destination].Owner != engine.Me)
}

// keeps is met if, on every turn, so many ships stay on a planet once the bot's fleets have left.
type keeps struct{ planet, least int }

func (g keeps) String() string {
	return fmt.Sprintf("keeps at least %s on planet %d", ships(g.least), g.planet)
}

func (keeps) preposition() string  { return "for" }
func (g keeps) planets() []int     { return []int{g.planet} }
func (keeps) usualTurns(scene) int { return 1 }

func (g keeps) check(s scene) error {
	switch p := s.start.Planets[g.planet]; {
	case p.Owner != engine.Me:
		return notOurs(s, g.planet)
	case g.least == 0:
		return errors.New("no bot can miss this")
	case p.Ships < g.least:
		return fmt.Errorf("planet %d has only %s, so no bot can meet this", g.planet, text.Count(p.Ships, "ship"))
	}
	return nil
}

func (g keeps) judge(p play) (bool, string) {
	fewest := anyNumber
	for s, orders := range p.orders() {
		if s.Planets[g.planet].Owner != engine.Me {
			return false, lostOn(s, g.planet)
		}
		left := s.Planets[g.planet].Ships
		for _, o := range orders {
			if o.Source == g.planet {
				left -= o.Ships
			}
		}
		if left < g.least {
			return false, fmt.Sprintf("It left %s on planet %d on turn %d.", text.Count(left, "ship"), g.planet, s.Turn+1)
		}
		fewest = min(fewest, left)
	}
	if end := p.last(); end.Turn < p.turns && end.Planets[g.planet].Owner != engine.Me {
		return false, lostOn(end, g.planet)
	}
	return true, fmt.Sprintf("It never left fewer than %s on planet %d.", text.Count(fewest, "ship"), g.planet)
}

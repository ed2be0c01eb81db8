package forecast

import "github.com/planetwars/planetwars/engine"

// A landing is all the ships that reach one planet on one turn.
type landing struct {
	turn           int
	ships1, ships2 int
}

func newLanding(turn int, player engine.Player, ships int) landing {
	if player == engine.Player1 {
		return landing{turn: turn, ships1: ships}
	}
	return landing{turn: turn, ships2: ships}
}

func (l landing) shipsOf(player engine.Player) int {
	return [...]int{engine.Player1: l.ships1, engine.Player2: l.ships2}[player]
}

func (l *landing) join(other landing) {
	l.ships1 += other.ships1
	l.ships2 += other.ships2
}

// A timeline is the future of one planet.
type timeline struct {
	now      engine.Planet
	growth   int
	landings []landing // They are in order of turn, at most one a turn.
	lead     int       // It is leadAt the horizon.
	soon     uint64    // [Forecast.schedule] sets a bit in it for the turn of each landing.
}

// soonTurns is the number of bits in a timeline's soon.
const soonTurns = 64

func (t *timeline) copyFrom(src *timeline) {
	t.now, t.growth, t.lead = src.now, src.growth, src.lead
	t.landings = append(t.landings[:0], src.landings...)
}

// add schedules a fleet. It searches from the end, because fleets come in
// order of launch and so, roughly, of landing.
func (t *timeline) add(turn int, player engine.Player, ships int) {
	l := newLanding(turn, player, ships)
	i := len(t.landings)
	for i > 0 && t.landings[i-1].turn > turn {
		i--
	}
	if i > 0 && t.landings[i-1].turn == turn {
		t.landings[i-1].join(l)
		return
	}
	t.landings = append(t.landings, l)
	for j := len(t.landings) - 1; j > i; j-- {
		t.landings[j], t.landings[j-1] = t.landings[j-1], l
	}
}

// grown returns p after some turns without a landing.
func (t *timeline) grown(p engine.Planet, turns int) engine.Planet {
	if p.Owner != engine.Neutral {
		p.Ships += t.growth * turns
	}
	return p
}

func (t *timeline) at(turn int) engine.Planet {
	p, reached := t.now, 0
	for _, l := range t.landings {
		if l.turn > turn {
			break
		}
		p, reached = t.grown(p, l.turn-reached).Battle(l.ships1, l.ships2), l.turn
	}
	return t.grown(p, turn-reached)
}

// leadAt returns player 1's ships minus player 2's on the given turn, counting
// those on the planet and those still flying to it.
func (t *timeline) leadAt(turn int) int {
	p, reached, flying := t.now, 0, 0
	for _, l := range t.landings {
		if l.turn > turn {
			flying += l.ships1 - l.ships2
			continue
		}
		p, reached = t.grown(p, l.turn-reached).Battle(l.ships1, l.ships2), l.turn
	}
	return flying + sign(p.Owner)*(p.Ships+t.growth*(turn-reached))
}

// sign turns a player's ships into player 1's lead, and back.
func sign(player engine.Player) int {
	return int(player&1) - int(player>>1)
}

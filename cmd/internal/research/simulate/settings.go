package simulate

import (
	"fmt"
	"time"

	"github.com/planetwars/planetwars/tournament/replay"
)

// timeMargin lets a long run survive a busy moment, and still ends a game with an
// opponent that hangs.
const timeMargin = 10 * time.Second

// settings are what a client opens with. Errors call them by their names in Python.
type settings struct {
	format
	Games *gameSettings `json:"games"` // They are nil for a client that only has positions.
}

type gameSettings struct {
	Slots    int      `json:"slots"`
	SelfPlay bool     `json:"self_play"` // Agents take both seats.
	Maps     []string `json:"maps"`
	Turns    int      `json:"turns"`     // It is 0 for each map's own limit.
	TurnTime float64  `json:"turn_time"` // It is in seconds.
	Sandbox  bool     `json:"sandbox"`
}

func (s *server) open(asked settings) (answer reply, err error) {
	if err := asked.check(); err != nil {
		return reply{}, err
	}
	if asked.Games != nil {
		if s.games, err = openGames(asked.format, *asked.Games); err != nil {
			return reply{}, err
		}
		answer.Maps = s.games.maps.Len()
	}
	s.format, s.form, s.observations = asked.format, asked.form(), newObservations(asked.format)
	for range cores() {
		s.workers = append(s.workers, &worker{decoder: decoder{format: asked.format}})
	}
	return answer, nil
}

// rulesFor returns the contest's rules, with another turn limit unless turns is 0.
func rulesFor(turns int) (replay.Rules, error) {
	rules := replay.DefaultRules()
	if turns != 0 {
		rules.Turns = turns
	}
	return rules, rules.Check()
}

// rules returns those of a game against a bot.
func (g gameSettings) rules() (replay.Rules, error) {
	const maxTurnTime = 3600
	if g.TurnTime < 0 || g.TurnTime > maxTurnTime {
		return replay.Rules{}, fmt.Errorf("turn_time must be 0 to %d seconds, not %g", maxTurnTime, g.TurnTime)
	}
	rules, err := rulesFor(g.Turns)
	if g.TurnTime == 0 {
		return replay.Rules{Turns: rules.Turns}, err
	}
	rules.TurnTime = time.Duration(g.TurnTime * float64(time.Second))
	rules.FirstTurnTime = max(rules.FirstTurnTime, rules.TurnTime)
	rules.TimeMargin = timeMargin
	return rules, err
}

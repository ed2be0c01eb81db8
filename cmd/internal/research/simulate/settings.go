package simulate

import (
	"context"
	"fmt"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

const (
	maxHorizon = 1000

	// maxCells bounds the numbers in a batch of observations, and so every length and
	// index in a message.
	maxCells = 1 << 29

	// timeMargin lets a long run survive a busy moment, and still ends a game with an
	// opponent that hangs.
	timeMargin = 10 * time.Second
)

// settings are what a client opens with. Errors call them by their names in Python.
type settings struct {
	format
	Games *gameSettings `json:"games"` // They are nil for a client that only has positions.
}

// A format is the shape of observations and actions.
type format struct {
	MaxPlanets int  `json:"max_planets"`
	Horizon    int  `json:"horizon"`
	RawOrders  bool `json:"raw_orders"`
}

type gameSettings struct {
	Slots    int      `json:"slots"`
	SelfPlay bool     `json:"self_play"` // Agents take both seats.
	Opponent *string  `json:"opponent"`  // It is a bot argument, or nil for one that is idle.
	Maps     []string `json:"maps"`
	Turns    int      `json:"turns"`     // It is 0 for each map's own limit.
	TurnTime float64  `json:"turn_time"` // It is in seconds.
	Sandbox  bool     `json:"sandbox"`
}

func (s *server) open(ctx context.Context, asked settings) (answer reply, err error) {
	if err := asked.check(); err != nil {
		return reply{}, err
	}
	if asked.Games != nil {
		if s.games, err = openGames(ctx, asked.format, *asked.Games); err != nil {
			return reply{}, err
		}
		answer.Maps = s.games.maps.len()
	}
	s.format = asked.format
	return answer, nil
}

func (f format) check() error {
	switch {
	case f.MaxPlanets < 1 || f.MaxPlanets > engine.MaxPlanets:
		return fmt.Errorf("max_planets must be 1 to %d, not %d", engine.MaxPlanets, f.MaxPlanets)
	case f.Horizon < 1 || f.Horizon > maxHorizon:
		return fmt.Errorf("horizon must be 1 to %d, not %d", maxHorizon, f.Horizon)
	}
	return nil
}

// checkBoard refuses a board that the arrays cannot hold.
func (f format) checkBoard(name string, board *engine.Board) error {
	if board.Len() > f.MaxPlanets {
		return fmt.Errorf("%s has %d planets, but max_planets is %d", name, board.Len(), f.MaxPlanets)
	}
	return nil
}

// checkBatch refuses more observations than one message should hold.
func (f format) checkBatch(count int) error {
	most := maxCells / (f.MaxPlanets * (planetColumns + f.MaxPlanets + 2*f.Horizon))
	if count > most {
		return fmt.Errorf("a batch can hold %d observations of this size, not %d", most, count)
	}
	return nil
}

// rulesFor returns the contest's rules, with another turn limit unless turns is 0.
func rulesFor(turns int) (replay.Rules, error) {
	rules := replay.DefaultRules()
	if turns != 0 {
		rules.Turns = turns
	}
	return rules, rules.Check()
}

func (g gameSettings) rules() (replay.Rules, error) {
	const maxTurnTime = 3600
	if g.TurnTime < 0 || g.TurnTime > maxTurnTime {
		return replay.Rules{}, fmt.Errorf("turn_time must be 0 to %d seconds, not %g", maxTurnTime, g.TurnTime)
	}
	rules, err := rulesFor(g.Turns)
	if g.TurnTime == 0 || g.Opponent == nil { // The agents have no clock.
		return replay.Rules{Turns: rules.Turns}, err
	}
	rules.TurnTime = time.Duration(g.TurnTime * float64(time.Second))
	rules.FirstTurnTime = max(rules.FirstTurnTime, rules.TurnTime)
	rules.TimeMargin = timeMargin
	return rules, err
}

package play

import (
	"context"
	"errors"

	"github.com/planetwars/planetwars/bots/champion"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// hint returns what the champion would play in the human's seat, having seen the game so far.
func (g *game) hint(ctx context.Context) (say.Orders, error) {
	adviser := referee.Player{Name: "champion", New: func(setup engine.Setup) engine.Bot {
		return champion.New(setup, champion.DefaultEffort)
	}}
	untimed := g.record
	untimed.Rules = replay.Rules{Turns: g.record.Rules.Turns}
	turns, fault, err := referee.Ask(ctx, referee.Question{Bot: hurried(adviser, g.state.Turn), Player: g.human, Turn: g.state.Turn + 1, Game: &untimed})
	switch {
	case err != nil:
		return nil, err
	case fault != nil:
		return nil, errors.New(say.FaultLine(adviser.Name, *fault))
	}
	return turns[g.state.Turn].Orders[g.human-1], nil
}

package simulate

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"strings"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/cmd/internal/research/action"
	"github.com/planetwars/planetwars/engine"
)

// label returns the actions that come nearest to what a bundled bot does in each position.
func (s *server) label(ctx context.Context, r request) (reply, error) {
	bot, err := parseBundled(r.Bot)
	if err != nil {
		return reply{}, err
	}
	actions := make([]action.Action, len(r.parts))
	err = s.eachPosition(r.parts, true, func(worker, i int, p position) error {
		orders, err := consult(ctx, bot, p, r.side())
		if err == nil {
			actions[i] = s.form.Nearest(orders, s.workers[worker].turn.Begin(p.State))
		}
		return err
	})
	return reply{parts: actionParts(actions)}, err
}

// parseBundled reads a bundled bot's name and flags.
func parseBundled(arg string) (*bots.Spec, error) {
	words := strings.Fields(arg)
	if len(words) == 0 {
		return nil, errors.New("the bot has no name")
	}
	return bots.Parse(words[0], words[1:]...)
}

// consult returns the normalized orders of a new bot, which has no clock. Its seed is from the
// position, so that the answer does not depend on the rest of the batch.
func consult(ctx context.Context, bot *bots.Spec, p position, player engine.Player) ([]engine.Order, error) {
	if _, over := p.Outcome(p.limit); over {
		return nil, nil
	}
	seed := fnv.New64a()
	_, _ = seed.Write(p.encode(player)) // A hash never fails.
	view := p.Clone()
	if player == engine.Player2 {
		view.SwapSides()
	}
	orders, err := bot.New(engine.Setup{Seed: seed.Sum64(), Turns: p.limit}).Play(ctx, view)
	if err != nil {
		return nil, fmt.Errorf("%v: %w", bot, err)
	}
	return engine.Normalize(orders), nil
}

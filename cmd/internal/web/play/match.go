package play

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/planetwars/planetwars/bots/champion"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A match is the referee at work, in a goroutine of its own. It first sends the bot the turns
// that are on record, while the human thinks. Then it waits between turns, where no clock runs.
type match struct {
	orders chan []engine.Order
	played chan replay.Turn // It carries each turn but the last.
	cancel context.CancelFunc
	done   chan struct{}

	// These may be read once done is closed.
	last   replay.Turn
	result replay.Result
	err    error
}

func startMatch(ctx context.Context, record replay.Replay, human engine.Player, bot referee.Player) *match {
	m := &match{orders: make(chan []engine.Order), played: make(chan replay.Turn), done: make(chan struct{})}
	ctx, m.cancel = context.WithCancel(ctx)
	g := referee.Game{
		Map:   engine.Map{Name: record.Result.Map, Start: record.Start},
		Rules: record.Rules, Seed: record.Seed, Opening: record.Turns,
	}
	g.Players[human.Opponent()-1] = hurried(bot, len(g.Opening))
	go func() {
		defer close(m.done)
		m.result, m.err = m.referee(ctx, g, human)
	}()
	return m
}

func (m *match) referee(ctx context.Context, g referee.Game, human engine.Player) (replay.Result, error) {
	var given []engine.Order
	awaitOrders := func() error {
		select {
		case given = <-m.orders:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	g.Players[human-1] = referee.Player{Name: Human, New: func(engine.Setup) engine.Bot {
		return engine.BotFunc(func(*engine.State) []engine.Order { return given })
	}}
	g.Rules.Odds[human-1] = time.Hour // However busy the machine, this seat is never late.

	turns := 0
	g.OnTurn = func(turn *replay.Turn, after *engine.State) error {
		turns++
		_, over := after.Outcome(g.Rules.Turns)
		switch forfeited := after.Turn < turns; {
		case over || forfeited:
			m.last = keep(turn, human)
			return nil
		case turns < len(g.Opening):
			return nil
		case turns > len(g.Opening):
			m.played <- keep(turn, human)
		}
		return awaitOrders()
	}

	if len(g.Opening) == 0 { // The bot's start-up is then part of its first turn, as in any game.
		if err := awaitOrders(); err != nil {
			return replay.Result{}, err
		}
	}
	result, err := referee.Play(ctx, g)
	if err == nil && result.Turns < len(g.Opening) {
		fault := result.Faults[0]
		err = fmt.Errorf("the bot failed as it was sent the earlier turns, so this one was not played:\n%s", say.Fault(result.Bots[fault.Player-1], fault))
	}
	return result, err
}

// keep returns a copy of a turn, whose orders the referee reuses.
func keep(turn *replay.Turn, human engine.Player) replay.Turn {
	kept := *turn
	kept.Orders = [2][]engine.Order{slices.Clone(turn.Orders[0]), slices.Clone(turn.Orders[1])}
	kept.Think[human-1] = 0
	return kept
}

// play plays one turn. The result is nil unless that ends the game.
func (m *match) play(orders []engine.Order) (replay.Turn, *replay.Result, error) {
	select {
	case m.orders <- orders:
	case <-m.done:
	}
	select {
	case turn := <-m.played:
		return turn, nil, nil
	case <-m.done:
		return m.last, &m.result, m.err
	}
}

// stop returns once the bot has ended.
func (m *match) stop() {
	m.cancel()
	<-m.done
}

// hurried has a bot only observe the first turns, if it can.
func hurried(bot referee.Player, turns int) referee.Player {
	newBot := bot.New
	if newBot == nil {
		return bot
	}
	bot.New = func(setup engine.Setup) engine.Bot {
		b := newBot(setup)
		if observer, ok := b.(champion.Observer); ok {
			return &latecomer{b, observer, turns}
		}
		return b
	}
	return bot
}

// A latecomer observes so many turns, and plays the rest.
type latecomer struct {
	bot      engine.Bot
	observer champion.Observer
	turns    int
}

func (l *latecomer) Play(ctx context.Context, s *engine.State) ([]engine.Order, error) {
	if s.Turn < l.turns {
		l.observer.Observe(ctx, s)
		return nil, nil
	}
	return l.bot.Play(ctx, s)
}

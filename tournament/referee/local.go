package referee

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/process"
)

// A localBot plays in this process. Running out of time ends the game, so one
// context and one timer serve all its turns.
type localBot struct {
	bot    engine.Bot
	view   engine.State
	ctx    context.Context
	cancel context.CancelFunc
	alarm  *time.Timer
}

func newLocalBot(ctx context.Context, bot engine.Bot) *localBot {
	l := &localBot{bot: bot}
	l.ctx, l.cancel = context.WithCancel(ctx)
	l.alarm = time.AfterFunc(time.Hour, l.cancel)
	l.alarm.Stop()
	return l
}

func (l *localBot) stop() { l.cancel() }

// A panicError is a bot's panic.
type panicError struct {
	value any
	stack []byte
}

func (e *panicError) Error() string { return fmt.Sprint("panic: ", e.value) }

func (l *localBot) play(state *engine.State, player engine.Player, limit time.Duration) (orders []engine.Order, elapsed time.Duration, err error) {
	l.view.CopyFrom(state)
	if player == engine.Player2 {
		l.view.SwapSides()
	}
	began := time.Now()
	if limit > 0 {
		l.alarm.Reset(limit)
	}
	defer func() {
		rang := limit > 0 && !l.alarm.Stop()
		elapsed = time.Since(began)
		if value := recover(); value != nil {
			err = &panicError{value, debug.Stack()}
		} else if rang || limit > 0 && elapsed > limit {
			err = process.ErrTimeout
		}
	}()
	orders, err = l.bot.Play(l.ctx, &l.view)
	return orders, 0, err
}

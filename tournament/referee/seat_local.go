package referee

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A localSeat holds a bot that plays in this process. Running out of time ends the
// game, so one context serves all its turns.
type localSeat struct {
	bot    engine.Bot
	player engine.Player
	ctx    context.Context
	cancel context.CancelFunc
	watch  *stopwatch
	last   answer
}

func newLocalSeat(ctx context.Context, p Player, player engine.Player, setup engine.Setup) (_ seat, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("its New function panicked: %v\n%s", value, debug.Stack())
		}
	}()
	s := &localSeat{bot: p.New(setup), player: player}
	if s.bot == nil {
		return nil, errors.New("its New function returned nil")
	}
	s.ctx, s.cancel = context.WithCancel(ctx)
	s.watch = newStopwatch(s.cancel)
	return s, nil
}

func (s *localSeat) stop() { s.cancel() }

func (s *localSeat) answer() answer { return s.last }

// views are the states that bots are shown. Games that take turns on a core share one, which stays
// in its cache.
var views = sync.Pool{New: func() any { return new(engine.State) }}

// ask has the bot play at once.
func (s *localSeat) ask(state *engine.State, limit time.Duration) {
	view := views.Get().(*engine.State)
	defer views.Put(view)
	view.CopyFrom(state)
	view.Origin = engine.Origin{} // A subprocess is not told it either.
	if s.player == engine.Player2 {
		view.SwapSides()
	}
	s.watch.start(limit)
	orders, stack, err := s.play(view)
	billed, late := s.watch.stop()

	s.last = answer{orders: append(s.last.orders[:0], orders...), billed: billed, stderr: stack}
	switch {
	case late && stack == nil:
		s.last.fault = s.watch.timeout()
	case err != nil:
		s.last.fault = &replay.Fault{Kind: replay.Crash, Detail: err.Error()}
	}
}

// play turns a panic into an error and its stack.
func (s *localSeat) play(view *engine.State) (orders []engine.Order, stack []byte, err error) {
	defer func() {
		if value := recover(); value != nil {
			stack, err = debug.Stack(), fmt.Errorf("panic: %v", value)
		}
	}()
	orders, err = s.bot.Play(s.ctx, view)
	return orders, nil, err
}

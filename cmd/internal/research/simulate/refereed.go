package simulate

import (
	"context"
	"errors"
	"iter"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

var errAbandoned = errors.New("the episode was abandoned")

// refereed has the referee play an episode. The referee runs as a coroutine, which pauses
// between turns, where no clock is running.
type refereed struct {
	game    referee.Game
	episode *episode
	turns   []replay.Turn // They lack their orders, which the episode has.
	err     error         // It says why the referee gave no result.

	// Both are nil before the first turn, so that a reset starts no process.
	resume func() (struct{}, bool)
	stop   func()
}

// newRefereed has each seat without a bot play the episode's orders.
func newRefereed(game referee.Game, e *episode) *refereed {
	for seat, player := range game.Players {
		if !isBot(player) {
			bot := engine.BotFunc(func(*engine.State) []engine.Order { return e.orders[seat] })
			game.Players[seat].New = func(engine.Setup) engine.Bot { return bot }
		}
	}
	return &refereed{game: game, episode: e}
}

func (r *refereed) step(ctx context.Context) error {
	if r.resume == nil {
		r.resume, r.stop = iter.Pull(func(pause func(struct{}) bool) { r.play(ctx, pause) })
	}
	r.resume()
	return r.err
}

// play pauses after each turn but the last.
func (r *refereed) play(ctx context.Context, pause func(struct{}) bool) {
	e := r.episode
	r.game.OnTurn = func(turn *replay.Turn, after *engine.State) error {
		forfeited := after.Turn == e.Turn
		r.turns = append(r.turns, replay.Turn{Think: turn.Think, Stderr: turn.Stderr, Stdout: turn.Stdout, Notes: turn.Notes})
		e.log.add(turn.Orders)
		e.CopyFrom(after)
		if _, over := after.Outcome(e.limit); over || forfeited {
			return nil
		}
		if !pause(struct{}{}) {
			return errAbandoned
		}
		return nil
	}
	var result replay.Result
	if result, r.err = referee.Play(ctx, r.game); r.err == nil {
		e.record.Result, e.over = result, true
	}
}

func (r *refereed) abandon() {
	if r.stop != nil {
		r.stop()
	}
}

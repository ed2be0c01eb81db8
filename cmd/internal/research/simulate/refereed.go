package simulate

import (
	"cmp"
	"context"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// refereed has the referee play an episode.
type refereed struct {
	game    referee.Game
	episode *episode
	match   *referee.Match // It is nil before the first turn, so that a reset starts no process.

	// A replay needs these besides the episode's orders.
	think   [][2]time.Duration
	written map[int]replay.Turn // It has only the turns in which a bot wrote something, from 0.
}

// newRefereed has each seat without a bot play the episode's orders.
func newRefereed(game referee.Game, e *episode) *refereed {
	r := &refereed{game: game, episode: e, written: map[int]replay.Turn{}}
	for seat, player := range game.Players {
		if !isBot(player) {
			r.game.Players[seat].Orders = func() []engine.Order { return e.orders[seat] }
		}
	}
	r.game.OnTurn = r.record
	return r
}

func (r *refereed) step(ctx context.Context) (err error) {
	e := r.episode
	if r.match == nil {
		if r.match, err = referee.Start(ctx, r.game); err != nil {
			return err
		}
		e.State = r.match.State()
	}
	if err := r.match.Step(ctx); err != nil {
		return cmp.Or(r.match.Stop(), err)
	}
	if result, over := r.match.Result(); over {
		e.record.Result, e.over = result, true
		return r.match.Stop()
	}
	return nil
}

func (r *refereed) record(turn *replay.Turn, _ *engine.State) error {
	if silent := [2]string{}; turn.Stderr != silent || turn.Stdout != silent || turn.Notes != silent {
		r.written[len(r.think)] = replay.Turn{Stderr: turn.Stderr, Stdout: turn.Stdout, Notes: turn.Notes}
	}
	r.think = append(r.think, turn.Think)
	r.episode.log.add(turn.Orders)
	return nil
}

// turn returns one from 0, without its orders.
func (r *refereed) turn(i int) replay.Turn {
	turn := r.written[i]
	turn.Think = r.think[i]
	return turn
}

func (r *refereed) abandon() {
	if r.match != nil {
		_ = r.match.Stop() // Nobody waits for this game's result.
	}
}

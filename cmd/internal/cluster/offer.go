package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/referee"
)

// offer keeps a game's job in the queue until ctx is done or that fails. It
// never returns nil.
func (e *Executor) offer(ctx context.Context, game *pendingGame) error {
	body, err := encodeJob(game)
	if err != nil {
		return err
	}
	size := int64(len(body) + headerRoom)
	if room := jobsRoom(e.layout.room); size > room {
		return fmt.Errorf("%w: %w", tournament.ErrUnplayable, tooLarge("job", size, room))
	}
	// A game that no worker can play must not take room from one that can be played.
	if err := e.awaitWorker(ctx, game); err != nil {
		return err
	}
	if err := e.jobBytes.Acquire(ctx, size); err != nil {
		return err
	}
	defer e.jobBytes.Release(size)
	for {
		stored, err := e.sendJob(ctx, game.job.ID, body)
		if err != nil {
			return fmt.Errorf("queueing the game: %w", err)
		}
		game.queued.Store(true)
		select {
		case <-ctx.Done():
			if !game.isSettled() {
				e.withdrawJob(stored)
			}
			return ctx.Err()
		case <-game.resend:
			game.queued.Store(false)
		}
	}
}

// refusalPatience lets a worker that has just started answer before a game is given up.
const refusalPatience = 3 * rollCallPeriod

func (e *Executor) awaitWorker(ctx context.Context, game *pendingGame) error {
	for {
		changed := e.roster.nextChange()
		if e.roster.obstacle(game.entrants) == "" {
			return nil
		}
		// One entrant's bot must not stall a league.
		if refusal := e.roster.refusal(game.entrants); refusal != "" && time.Since(game.began) > refusalPatience {
			return fmt.Errorf("%w: %s", tournament.ErrUnplayable, refusal)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(rollCallPeriod):
		case <-changed:
		}
	}
}

func (e *Executor) sendJob(ctx context.Context, id string, body []byte) (receipt, error) {
	if err := e.sending.Acquire(ctx, 1); err != nil {
		return receipt{}, err
	}
	defer e.sending.Release(1)
	return e.send(ctx, e.queue, jobs, nats.Header{gameHeader: {id}}, body)
}

// withdrawJob frees the room of a job that is no longer wanted, as that is about to go to
// another. If it fails, the worker that next claims the job drops it.
func (e *Executor) withdrawJob(stored receipt) {
	if e.caller.Err() != nil { // The whole queue is about to go.
		return
	}
	if e.sending.Acquire(e.background, 1) != nil {
		return
	}
	defer e.sending.Release(1)
	e.withdraw(e.background, e.queue, stored)
}

func encodeJob(game *pendingGame) ([]byte, error) {
	job := game.job
	return json.Marshal(wireJob{
		ID:      job.ID,
		MapName: job.Map.Name,
		Map:     string(protocol.Format(job.Map.Start)),
		Names:   [2]string{job.Bots[0].Name, job.Bots[1].Name},
		Digests: [2]string{game.entrants[0].digest, game.entrants[1].digest},
		Rules:   job.Rules,
		Seed:    job.Seed,
		Params:  [2]referee.Params{job.Bots[0].Params, job.Bots[1].Params},
	})
}

package cluster

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// maintain replaces whatever the server loses, until ctx is done. If it cannot,
// it ends the link, and with it the run.
func (e *Executor) maintain(ctx context.Context) {
	const period = time.Second
	for pause(ctx, period) {
		if err := e.checkQueue(ctx); err != nil && ctx.Err() == nil {
			e.end(fmt.Errorf("restoring the run's queue on %s: %w", e.server, err))
		}
	}
}

func (e *Executor) checkQueue(ctx context.Context) error {
	queued := slices.DeleteFunc(e.pending.all(), func(g *pendingGame) bool { return !g.queued.Load() })
	var messages uint64
	err := e.retry(ctx, noPatience, func() (err error) {
		messages, err = e.inspectQueue(ctx, e.queue)
		return err
	})
	switch {
	case ctx.Err() != nil:
	case isMissing(err):
		return e.rebuildQueue(ctx)
	case err != nil:
		e.remind("Cannot check the run's queue: %v", err)
	case messages == 0:
		e.replaceLostJobs(queued)
	}
	return nil
}

// rebuildQueue starts afresh on a server that came back without its storage.
func (e *Executor) rebuildQueue(ctx context.Context) error {
	e.say("The NATS server has lost this run's queue; sending the open games again.")
	if err := e.deleteQueue(ctx, e.queue); err != nil {
		return err
	}
	err := e.retry(ctx, longPatience, func() error { return e.createQueue(ctx, e.queue, e.layout) })
	if err != nil {
		return err
	}
	for _, game := range e.pending.all() {
		game.queueAgain()
	}
	return nil
}

// replaceLostJobs is given games that were queued before the queue was found
// empty. A game has its job or its result there until it is settled, so those
// still open are lost, as when a server crashes before it has written them out.
func (e *Executor) replaceLostJobs(games []*pendingGame) {
	for _, game := range games {
		if game.queued.Load() && !game.isSettled() {
			e.remind("The NATS server has lost some games; sending them again.")
			game.queueAgain()
		}
	}
}

package cluster

import (
	"bytes"
	"context"
	"errors"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// collect takes in results until ctx is done.
func (e *Executor) collect(ctx context.Context, consumer jetstream.Consumer) {
	for ctx.Err() == nil {
		msg := e.receive(consumer, retryPause)
		if msg != nil {
			e.takeResult(ctx, msg)
		}
	}
}

func (e *Executor) takeResult(ctx context.Context, msg jetstream.Msg) {
	game := e.pending.find(msg.Headers().Get(gameHeader))
	if game == nil { // It has been counted.
		e.finish(ctx, e.queue, msg)
		return
	}
	worker := msg.Headers().Get(workerHeader)
	body, err := e.body(ctx, e.queue, msg)
	switch {
	case ctx.Err() != nil:
		return
	case err == nil:
		e.judgeResult(game, worker, body)
	case deliveries(msg) < maxAttempts:
		_ = msg.NakWithDelay(retryPause) // Otherwise it returns after ackWait.
		return
	default:
		e.say("A result of worker %s cannot be fetched, and does not count: %v", worker, err)
		if !e.isOutage(err) {
			game.release(worker, err)
		}
		game.queueAgain()
	}
	e.finish(ctx, e.queue, msg)
}

func deliveries(msg jetstream.Msg) uint64 {
	metadata, err := msg.Metadata()
	if err != nil {
		return 1
	}
	return metadata.NumDelivered
}

func (e *Executor) judgeResult(game *pendingGame, worker string, body []byte) {
	r, err := replay.Read(bytes.NewReader(body)) // This checks the orders against the result.
	if err == nil && !isReplayOf(r, game.job) {
		err = errors.New("the replay is of another game")
	}
	if err != nil {
		e.say("Worker %s returned a bad result, which does not count: %v", worker, err)
		game.release(worker, err)
		game.queueAgain()
		return
	}
	game.settle(r, nil)
}

func isReplayOf(r *replay.Replay, job tournament.Job) bool {
	return r.Start.Equal(job.Map.Start) && r.Rules == job.Rules.From(job.Map.Start) && r.Seed == job.Seed &&
		r.Result.Map == jsonText(job.Map.Name) && r.Result.Bots == [2]string{jsonText(job.Bots[0].Name), jsonText(job.Bots[1].Name)}
}

// jsonText returns a string as it survives JSON, which replaces invalid UTF-8.
func jsonText(s string) string { return string([]rune(s)) }

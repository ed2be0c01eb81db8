package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// supervise calls the roll, explains waits and mends the queue until ctx is done.
func (e *Executor) supervise(ctx context.Context, inbox string) {
	said := map[string]time.Time{}
	for answerable := false; ; answerable = e.conn.IsConnected() {
		e.callRoll(inbox)
		if !pause(ctx, rollCallPeriod) {
			return
		}
		if answerable && e.conn.IsConnected() { // so the workers have had two calls to answer
			e.explainWaits(said)
			e.mendQueue(ctx)
		}
	}
}

func (e *Executor) callRoll(inbox string) {
	call, _ := json.Marshal(e.call)                         // it holds only strings and numbers
	_ = e.conn.PublishRequest(rollCallSubject, inbox, call) // there is another in a second
}

func (e *Executor) hearAnswer(msg *nats.Msg) {
	var a answer
	if json.Unmarshal(msg.Data, &a) == nil {
		e.roster.hear(a)
	}
}

func (e *Executor) pendingGames() []*pendingGame {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Collect(maps.Values(e.pending))
}

// explainWaits states each obstacle, and reminds of it now and then.
func (e *Executor) explainWaits(said map[string]time.Time) {
	const reminderPeriod = 5 * time.Minute
	for _, game := range e.pendingGames() {
		if obstacle := e.roster.obstacle(game.job.Bots); obstacle != "" && time.Since(said[obstacle]) > reminderPeriod {
			said[obstacle] = time.Now()
			e.say("Waiting: %s.", obstacle)
		}
	}
}

// mendQueue starts afresh on a server that came back without its storage.
func (e *Executor) mendQueue(ctx context.Context) {
	if _, err := e.js.Stream(ctx, string(e.queue)); !errors.Is(err, jetstream.ErrStreamNotFound) {
		return
	}
	e.say("The NATS server has lost this run's queue; sending the open games again.")
	if err := e.createQueue(ctx, e.queue); err != nil {
		e.say("That failed: %v", errors.Join(err, e.deleteQueue(ctx, e.queue)))
		return
	}
	for _, game := range e.pendingGames() {
		game.settle(outcome{err: errQueueLost})
	}
}

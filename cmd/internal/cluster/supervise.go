package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/nats-io/nats.go"
)

// supervise calls the roll, and says what games are waiting for, until ctx is done.
func (e *Executor) supervise(ctx context.Context, inbox string) {
	deliveredInARow := 0
	for {
		e.lineup.forgetUnused(time.Now())
		e.callRoll(inbox)
		delivered := e.conn.FlushTimeout(rollCallPeriod) == nil
		if !pause(ctx, rollCallPeriod) {
			return
		}
		e.roster.endCall()
		deliveredInARow++
		if !delivered { // Silence is then not the workers' doing.
			deliveredInARow = 0
		}
		if deliveredInARow >= 2 {
			e.explainWaits()
		}
	}
}

// callEarly makes the calls that [Executor.callSoon] asks for, until ctx is done.
// They end no round, so they make no worker seem absent.
func (e *Executor) callEarly(ctx context.Context, inbox string) {
	const gap = 50 * time.Millisecond // Requests gather in this time.
	for {
		select {
		case <-ctx.Done():
			return
		case <-e.callWanted:
			e.callRoll(inbox)
			pause(ctx, gap)
		}
	}
}

func (e *Executor) callSoon() {
	select {
	case e.callWanted <- struct{}{}:
	default:
	}
}

func (e *Executor) callRoll(inbox string) {
	// An older call that went out after a newer one would undo its answers.
	e.calling.Lock()
	defer e.calling.Unlock()
	call := e.call
	call.Digests, call.Shared = e.lineup.digests()
	body, _ := json.Marshal(call) // It holds only strings and numbers.
	err := e.conn.PublishRequest(rollCallSubject, inbox, body)
	if errors.Is(err, nats.ErrMaxPayload) { // Any other failure passes, and there is another call in a second.
		e.remind("Waiting: the list of this run's bots does not fit in a message; raise the NATS server's max_payload.")
	}
}

func (e *Executor) hearAnswer(msg *nats.Msg) {
	var a answer
	if json.Unmarshal(msg.Data, &a) == nil {
		e.roster.hear(a)
	}
}

// explainWaits passes over new games, of whose bots the workers may not have heard.
func (e *Executor) explainWaits() {
	for _, game := range e.pending.all() {
		if time.Since(game.began) < rollCallPeriod {
			continue
		}
		if obstacle := e.roster.obstacle(game.entrants); obstacle != "" {
			e.remind("Waiting: %s.", obstacle)
		}
	}
}

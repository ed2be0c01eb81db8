package cluster

import (
	"context"
	"encoding/json"

	"github.com/nats-io/nats.go"
)

// supervise calls the roll, and says what games are waiting for, until ctx is done.
func (e *Executor) supervise(ctx context.Context, inbox string) {
	deliveredCalls := 0 // in a row
	for {
		e.callRoll(inbox)
		delivered := e.conn.FlushTimeout(rollCallPeriod) == nil
		if !pause(ctx, rollCallPeriod) {
			return
		}
		e.roster.endCall()
		deliveredCalls++
		if !delivered { // so silence is not the workers' doing
			deliveredCalls = 0
		}
		if deliveredCalls >= 2 {
			e.explainWaits()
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

func (e *Executor) explainWaits() {
	for _, game := range e.pending.all() {
		if obstacle := e.roster.obstacle(game.job.Bots); obstacle != "" {
			e.remind("Waiting: %s.", obstacle)
		}
	}
}

package cluster

import (
	"encoding/json"
	"errors"

	"github.com/nats-io/nats.go"
)

// hearNote keeps track of which workers are playing a game, and of its failures.
func (e *Executor) hearNote(msg *nats.Msg) {
	switch msg.Subject {
	case e.queue.subject(claims):
		e.hearClaim(msg)
	case e.queue.subject(releases):
		e.hearRelease(msg)
	case e.queue.subject(callRequests):
		e.callSoon()
	}
}

func (e *Executor) hearClaim(msg *nats.Msg) {
	worker := msg.Header.Get(workerHeader)
	e.roster.hearOf(worker)
	wanted := false
	if game := e.pending.find(msg.Header.Get(gameHeader)); game != nil {
		wanted = game.claim(worker, e.roster)
	}
	reply, _ := json.Marshal(wanted) // It is a boolean.
	_ = msg.Respond(reply)           // Otherwise the worker hands the job back.
}

func (e *Executor) hearRelease(msg *nats.Msg) {
	game := e.pending.find(msg.Header.Get(gameHeader))
	if game == nil {
		return
	}
	var failure error
	if len(msg.Data) > 0 {
		failure = errors.New(string(msg.Data))
	}
	game.release(msg.Header.Get(workerHeader), failure)
}

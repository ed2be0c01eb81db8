package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"github.com/nats-io/nats.go"
)

var errWithdrawn = errors.New("the runner has stopped sending it")

// A transfer reads a shared bot from a runner, a chunk at a time. It waits out any
// outage of the server, and goes on from where it was.
type transfer struct {
	session *session
	run     *joinedRun
	ctx     context.Context

	next    chunkRequest
	edition string // It is that of the chunks so far.
	unread  []byte
	broken  error // It says why it stopped short, which is no fault of the bot's.
}

func (t *transfer) Read(buffer []byte) (int, error) {
	if len(t.unread) == 0 && t.broken == nil {
		t.broken = t.advance()
	}
	if t.broken != nil {
		return 0, t.broken
	}
	if len(t.unread) == 0 {
		return 0, io.EOF
	}
	n := copy(buffer, t.unread)
	t.unread = t.unread[n:]
	return n, nil
}

func (t *transfer) advance() error {
	reply, err := t.request()
	if err != nil {
		return err
	}
	edition := reply.Header.Get(editionHeader)
	if edition == "" || t.edition != "" && edition != t.edition {
		return errWithdrawn
	}
	t.edition = edition
	t.unread = reply.Data
	t.next.Offset += int64(len(reply.Data))
	return nil
}

func (t *transfer) request() (reply *nats.Msg, err error) {
	ctx, cancel := t.session.whileHeard(t.ctx, t.run)
	defer cancel()
	stop := context.AfterFunc(t.run.ctx, cancel)
	defer stop()
	body, _ := json.Marshal(t.next) // It holds only a string and a number.
	err = t.session.retry(ctx, noPatience, func() (err error) {
		ctx, cancel := withTransferTime(ctx, chunkSize)
		defer cancel()
		reply, err = t.session.conn.RequestWithContext(ctx, t.run.queue.subject(fetches), body)
		return err
	})
	if err != nil && ctx.Err() != nil {
		return nil, errWithdrawn
	}
	return reply, err
}

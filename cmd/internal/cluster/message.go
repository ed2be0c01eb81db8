package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// headerRoom is more than any message's subject and headers take.
const headerRoom = 512

// maxBody returns the size of the largest body that fits in a message.
func (l *link) maxBody() int { return max(1, int(l.conn.MaxPayload())-headerRoom) }

// withTransferTime returns the context of a request that carries size bytes.
func withTransferTime(ctx context.Context, size int) (context.Context, context.CancelFunc) {
	const leastBytesPerSecond = 100 << 10
	return context.WithTimeout(ctx, requestTimeout+time.Duration(size/leastBytesPerSecond)*time.Second)
}

// A receipt says where the server has stored a message.
type receipt struct {
	id       string // The server knows a retry by it, and it names any object.
	sequence uint64
	isObject bool
}

// send returns once the server has stored a message. It waits out an outage,
// and for a while a full queue.
func (l *link) send(ctx context.Context, q queue, kind string, header nats.Header, body []byte) (receipt, error) {
	stored := receipt{id: rand.Text(), isObject: len(body) > l.maxBody()}
	msg := &nats.Msg{Subject: q.subject(kind), Header: maps.Clone(header), Data: body}
	if stored.isObject {
		err := l.retry(ctx, longPatience, func() error { return l.putObject(ctx, q, stored.id, body) })
		if err != nil {
			l.freeObject(ctx, q, stored.id)
			return receipt{}, err
		}
		msg.Header.Set(objectHeader, stored.id)
		msg.Data = nil
	}
	err := l.retry(ctx, longPatience, func() error {
		ctx, cancel := withTransferTime(ctx, len(msg.Data))
		defer cancel()
		ack, err := l.js.PublishMsg(ctx, msg, jetstream.WithMsgID(stored.id))
		if err == nil {
			stored.sequence = ack.Sequence
		}
		return err
	})
	return stored, err
}

// withdraw tries once to remove a message that send has stored.
func (l *link) withdraw(ctx context.Context, q queue, stored receipt) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	stream, err := l.js.Stream(ctx, string(q))
	if err != nil {
		return
	}
	// In a queue that has been made anew, the sequence is another message's.
	msg, err := stream.GetMsg(ctx, stored.sequence)
	if err != nil || msg.Header.Get(jetstream.MsgIDHeader) != stored.id {
		return
	}
	if stream.DeleteMsg(ctx, stored.sequence) == nil && stored.isObject {
		l.freeObject(ctx, q, stored.id)
	}
}

// receive returns a consumer's next message, or nil if none comes in time. It
// ends early only with the link, because a message that is sent to an abandoned
// request is stranded for ackWait.
func (l *link) receive(consumer jetstream.Consumer, wait time.Duration) jetstream.Msg {
	batch, err := consumer.Fetch(1, jetstream.FetchMaxWait(wait))
	if err == nil {
		select {
		case <-l.life.Done():
			return nil
		case msg := <-batch.Messages():
			if msg != nil {
				return msg
			}
			err = batch.Error()
		}
	}
	if err != nil && !errors.Is(err, nats.ErrTimeout) {
		pause(l.life, retryPause) // Otherwise a loop would spin while the server is away.
	}
	return nil
}

// body returns what was given to send.
func (l *link) body(ctx context.Context, q queue, msg jetstream.Msg) ([]byte, error) {
	if name := msg.Headers().Get(objectHeader); name != "" {
		return l.getObject(ctx, q, name)
	}
	return msg.Data(), nil
}

// finish acknowledges a message and frees its object. If the acknowledgement is
// lost the message comes again, which is harmless: a game counts once.
func (l *link) finish(ctx context.Context, q queue, msg jetstream.Msg) {
	name := msg.Headers().Get(objectHeader)
	if name == "" {
		_ = msg.Ack()
		return
	}
	if err := msg.DoubleAck(ctx); err == nil {
		l.freeObject(ctx, q, name)
	}
}

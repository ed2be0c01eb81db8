package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// These are no fault of the game's, and use up none of its attempts.
var (
	errLacksBot = errors.New("this worker lacks one of the game's bots")
	errNotNow   = errors.New("this worker cannot reach the server or the runner")
)

// handle sees a job through. The job is acknowledged only once its result, or
// the job itself, is stored again, or the runner has no more use for it, so no
// failure can lose it.
func (s *session) handle(working context.Context, r *joinedRun, msg jetstream.Msg) {
	ctx, cancel := context.WithCancel(working)
	defer cancel()
	stop := context.AfterFunc(r.ctx, cancel)
	defer stop()
	go func() {
		for pause(ctx, ackWait/5) {
			_ = msg.InProgress() // At worst the game is played twice.
		}
	}()

	err := s.attempt(ctx, r, msg)
	switch {
	case r.ctx.Err() != nil:
	case err == nil:
		s.finish(r.ctx, r.queue, msg)
	case errors.Is(err, errLacksBot):
		s.release(r, msg, "")
		s.handBack(r, msg)
		pause(ctx, s.pauseAfterPassing(r, msg.Headers().Get(gameHeader)))
	case ctx.Err() != nil || errors.Is(err, errNotNow):
		s.release(r, msg, "")
		s.handBack(r, msg)
		pause(ctx, retryPause) // This lets another worker take it.
	default:
		s.say("A game failed, and may be tried again: %v", err)
		s.release(r, msg, err.Error())
		_ = msg.NakWithDelay(retryPause) // Otherwise it returns after ackWait.
	}
}

// pauseAfterPassing lets a worker hurry past the games that it cannot play, since some
// that it can may be behind them. It rests only when it has been all round the queue.
func (s *session) pauseAfterPassing(r *joinedRun, game string) time.Duration {
	const hurried, mostRemembered = 5 * time.Millisecond, 4 * DefaultJobs
	s.mu.Lock()
	defer s.mu.Unlock()
	wait := hurried
	if r.passed[game] || len(r.passed) >= mostRemembered {
		clear(r.passed)
		wait = retryPause
	}
	r.passed[game] = true
	return wait
}

// attempt returns nil if the job's result is stored, or is not wanted.
func (s *session) attempt(ctx context.Context, r *joinedRun, msg jetstream.Msg) error {
	wanted, err := s.claim(ctx, r, msg)
	if err != nil {
		return errNotNow
	}
	if !wanted {
		return nil
	}
	body, err := s.readJob(ctx, r, msg)
	if err != nil {
		return err
	}
	result, err := s.play(ctx, body)
	if ctx.Err() != nil { // This holds even with a result, as the signal may have reached the bots.
		return ctx.Err()
	}
	if err != nil {
		return err
	}
	return s.sendResult(ctx, r, msg, result)
}

func (s *session) headerFor(job jetstream.Msg) nats.Header {
	return nats.Header{gameHeader: {job.Headers().Get(gameHeader)}, workerHeader: {s.name}}
}

// claim asks the runner whether to play a job.
func (s *session) claim(ctx context.Context, r *joinedRun, job jetstream.Msg) (wanted bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	reply, err := s.conn.RequestMsgWithContext(ctx, &nats.Msg{Subject: r.queue.subject(claims), Header: s.headerFor(job)})
	if err != nil {
		return false, err
	}
	err = json.Unmarshal(reply.Data, &wanted)
	return wanted, err
}

// release tells the runner that a claim is over, and why if the game failed.
func (s *session) release(r *joinedRun, job jetstream.Msg, failure string) {
	failure = failure[:min(len(failure), s.maxBody())]
	msg := &nats.Msg{Subject: r.queue.subject(releases), Header: s.headerFor(job), Data: []byte(failure)}
	_ = s.conn.PublishMsg(msg) // At worst the game is tried once more.
}

// readJob is patient, because a replica may not have the job's object yet.
func (s *session) readJob(ctx context.Context, r *joinedRun, job jetstream.Msg) ([]byte, error) {
	ctx, cancel := s.whileHeard(ctx, r)
	defer cancel()
	var body []byte
	err := s.retry(ctx, shortPatience, func() (err error) {
		body, err = s.body(ctx, r.queue, job)
		return err
	})
	if err != nil && ctx.Err() != nil {
		return nil, errNotNow
	}
	return body, err
}

func (s *session) sendResult(ctx context.Context, r *joinedRun, job jetstream.Msg, result []byte) error {
	if size, room := int64(len(result)), resultRoom(r.room); size > room {
		return tooLarge("replay", size, room)
	}
	ctx, cancel := s.whileHeard(ctx, r)
	defer cancel()
	_, err := s.send(ctx, r.queue, results, s.headerFor(job), result)
	if err != nil && ctx.Err() != nil {
		return errNotNow
	}
	return err
}

// handBack moves a job to the end of the queue. A negative acknowledgement
// leaves it at the front, where it hides the jobs that this worker can play.
func (s *session) handBack(r *joinedRun, job jetstream.Msg) {
	header := maps.Clone(job.Headers())
	header.Del(jetstream.MsgIDHeader) // Otherwise the server would drop the copy as a duplicate.
	_, err := s.js.PublishMsg(r.ctx, &nats.Msg{Subject: job.Subject(), Header: header, Data: job.Data()})
	if err != nil {
		_ = job.Nak() // Otherwise it returns after ackWait.
		return
	}
	_ = job.Ack() // At worst the game is played twice.
}

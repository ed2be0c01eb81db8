package cluster

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament"
)

var errNotOurs = errors.New("the job needs a bot that this worker lacks")

// handle sees a job through. The job is acknowledged only once its result, or
// the job itself, is stored again, so no failure can lose it.
func (s *shift) handle(working context.Context, r *joinedRun, msg jetstream.Msg) {
	ctx, cancel := context.WithCancel(r.ctx)
	defer cancel()
	defer context.AfterFunc(working, cancel)()
	go func() {
		for pause(ctx, ackWait/5) {
			_ = msg.InProgress() // at worst the game is played twice
		}
	}()

	attempt := 1
	if metadata, err := msg.Metadata(); err == nil {
		attempt = int(metadata.NumDelivered)
	}
	var result []byte
	err := fmt.Errorf("%d workers stopped while playing it", maxAttempts)
	if attempt <= maxAttempts {
		result, err = s.play(ctx, r.queue, msg)
	}

	header := nats.Header{gameHeader: {msg.Headers().Get(gameHeader)}, workerHeader: {s.name}}
	switch {
	case r.ctx.Err() != nil:
		return
	case working.Err() != nil: // even with a result, as the signal may have reached the bots
		s.handBack(r, msg)
		return
	case errors.Is(err, errNotOurs):
		s.handBack(r, msg)
		pause(ctx, retryPause) // let a worker that has the bot take it
		return
	case err != nil && attempt < maxAttempts:
		s.say("A game failed, and will be tried again: %v", err)
		_ = msg.NakWithDelay(retryPause) // or else it returns after ackWait
		return
	case err != nil:
		header[failureHeader], result = []string{"yes"}, []byte(err.Error())
	}
	if err := s.send(ctx, r.queue, results, header, result); err == nil {
		s.finish(ctx, r.queue, msg)
	} else if working.Err() != nil {
		s.handBack(r, msg)
	}
}

// handBack queues a job afresh. A negative acknowledgement would do, but would
// count as a failed attempt.
func (s *shift) handBack(r *joinedRun, msg jetstream.Msg) {
	ctx, cancel := context.WithTimeout(r.ctx, requestTimeout)
	defer cancel()
	if _, err := s.js.PublishMsg(ctx, &nats.Msg{Subject: msg.Subject(), Header: msg.Headers(), Data: msg.Data()}); err == nil {
		_ = msg.Ack() // at worst the game is played twice
	}
}

var compressors = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid
	return w
}}

// play returns a job's replay, compressed.
func (s *shift) play(ctx context.Context, q queue, msg jetstream.Msg) ([]byte, error) {
	body, err := s.body(ctx, q, msg)
	if err != nil {
		return nil, err
	}
	var job wireJob
	if err := json.Unmarshal(body, &job); err != nil {
		return nil, fmt.Errorf("reading the job: %w", err)
	}
	game := tournament.Job{ID: job.ID, Rules: job.Rules, Seed: job.Seed}
	for seat, digest := range job.Digests {
		player, found := s.Find(digest)
		if !found {
			return nil, errNotOurs
		}
		player.Name = job.Names[seat]
		game.Bots[seat] = tournament.Bot{Player: player, Digest: digest}
	}
	game.Map.Name = job.MapName
	game.Map.Start, err = protocol.Parse([]byte(job.Map))
	if err != nil {
		return nil, fmt.Errorf("reading the job's map: %w", err)
	}
	played, err := tournament.Local{}.Execute(ctx, game)
	if err != nil {
		return nil, err
	}

	var result bytes.Buffer
	compressor := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(&result)
	err = errors.Join(played.Write(compressor), compressor.Close())
	return result.Bytes(), err
}

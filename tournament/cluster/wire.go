package cluster

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// Each second a runner calls the roll, and every worker answers with which of
// the run's bots it has. That is how workers find runs, and how a runner knows
// what is missing. Every release must keep the subject and the versions.
const (
	rollCallSubject = "planetwars.roll-call"
	rollCallPeriod  = time.Second
	absentAfter     = 5 * rollCallPeriod
)

const (
	// ackWait is how long a silent worker keeps a game. A live one signals
	// progress five times in that span.
	ackWait = 10 * time.Second
	// maxAttempts bounds how often a game is tried before it counts as unplayable.
	maxAttempts = 4
)

type versions struct {
	Wire  int `json:"wire"`
	Rules int `json:"rules"`
}

var ourVersions = versions{Wire: 2, Rules: engine.RulesVersion}

type rollCall struct {
	Versions versions `json:"versions"`
	Run      queue    `json:"run"`
	Digests  []string `json:"digests"`
	Sandbox  bool     `json:"sandbox"` // is required
	Over     bool     `json:"over"`
}

type answer struct {
	Versions versions `json:"versions"`
	Worker   string   `json:"worker"`
	Digests  []string `json:"digests"` // those of the call that it has
	Sandbox  bool     `json:"sandbox"`
}

type wireJob struct {
	ID      string       `json:"id"`
	MapName string       `json:"map_name"`
	Map     string       `json:"map"`
	Names   [2]string    `json:"names"`
	Digests [2]string    `json:"digests"`
	Rules   replay.Rules `json:"rules"`
	Seed    uint64       `json:"seed"`
}

// The headers of a message. A result's body is a replay in gzip or, if it is
// marked as a failure, the cause.
const (
	gameHeader    = "Game"
	workerHeader  = "Worker"
	failureHeader = "Failure"
	objectHeader  = "Object" // the body is in the object store, under this name
)

// A queue is the name of one run's stream and of its object store. The stream is
// a work queue with a subject, and a consumer of the same name, for jobs and for
// results.
type queue string

const (
	queuePrefix = "planetwars-"
	jobs        = "jobs"
	results     = "results"
)

func (q queue) subject(kind string) string { return "planetwars.queue." + string(q) + "." + kind }

func (l *link) createQueue(ctx context.Context, q queue) error {
	stream, err := l.js.CreateOrUpdateStream(ctx, jetstream.StreamConfig{
		Name: string(q), Subjects: []string{q.subject(jobs), q.subject(results)},
		Retention: jetstream.WorkQueuePolicy, Storage: jetstream.FileStorage,
	})
	for _, kind := range [...]string{jobs, results} {
		if err == nil {
			_, err = stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
				Durable: kind, FilterSubject: q.subject(kind), AckPolicy: jetstream.AckExplicitPolicy, AckWait: ackWait,
				MaxAckPending: -1, MaxWaiting: 1 << 16, // the defaults would cap the number of workers
			})
		}
	}
	if err == nil {
		_, err = l.js.CreateOrUpdateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: string(q)})
	}
	return err
}

// deleteQueue succeeds if there is nothing to delete.
func (l *link) deleteQueue(ctx context.Context, q queue) error {
	for _, err := range [...]error{l.js.DeleteObjectStore(ctx, string(q)), l.js.DeleteStream(ctx, string(q))} {
		if err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) && !errors.Is(err, jetstream.ErrBucketNotFound) {
			return err
		}
	}
	return nil
}

// send returns once the server has stored a message. A retry may store it twice.
func (l *link) send(ctx context.Context, q queue, kind string, header nats.Header, body []byte) error {
	const headerRoom = 512 // headers count towards the server's limit
	return l.retry(ctx, func() error {
		msg := &nats.Msg{Subject: q.subject(kind), Header: maps.Clone(header), Data: body}
		if room := int(l.conn.MaxPayload()) - headerRoom; len(body) > room {
			store, err := l.js.ObjectStore(ctx, string(q))
			if err != nil {
				return err
			}
			meta := jetstream.ObjectMeta{Name: rand.Text(), Opts: &jetstream.ObjectMetaOptions{ChunkSize: uint32(max(1, min(room, 128<<10)))}}
			if _, err := store.Put(ctx, meta, bytes.NewReader(body)); err != nil {
				return err
			}
			msg.Header[objectHeader], msg.Data = []string{meta.Name}, nil
		}
		_, err := l.js.PublishMsg(ctx, msg)
		return err
	})
}

// body returns what was given to send.
func (l *link) body(ctx context.Context, q queue, msg jetstream.Msg) ([]byte, error) {
	name := msg.Headers().Get(objectHeader)
	if name == "" {
		return msg.Data(), nil
	}
	store, err := l.js.ObjectStore(ctx, string(q))
	if err != nil {
		return nil, err
	}
	return store.GetBytes(ctx, name)
}

// finish acknowledges a message and frees its object. If the acknowledgement is
// lost the message comes again, which is harmless: a game counts once.
func (l *link) finish(ctx context.Context, q queue, msg jetstream.Msg) {
	name := msg.Headers().Get(objectHeader)
	if name == "" {
		_ = msg.Ack()
	} else if store, err := l.js.ObjectStore(ctx, string(q)); msg.DoubleAck(ctx) == nil && err == nil {
		_ = store.Delete(ctx, name) // or else it goes with the store
	}
}

package cluster

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/nats-io/nats.go/jetstream"
)

// A queue is the name of one run's stream and of its object store. The stream is
// a work queue with a subject, and a consumer of the same name, for jobs and for
// results.
type queue string

const (
	queuePrefix = "planetwars-"
	storePrefix = "OBJ_" // It starts the name of the stream behind an object store.
)

func (q queue) subject(kind string) string { return "planetwars.queue." + string(q) + "." + kind }

// queueFamily returns the start of the queue names of all runs of one folder.
func queueFamily(dir string) string {
	identity := rand.Text()
	if dir != "" {
		host, _ := os.Hostname()
		path, _ := filepath.Abs(dir)
		identity = host + ":" + path
	}
	sum := sha256.Sum256([]byte(identity))
	return fmt.Sprintf("%s%x-", queuePrefix, sum[:8])
}

// placeQueue creates a queue in the best layout that the server accepts.
func (l *link) placeQueue(ctx context.Context, q queue) (layout, error) {
	account, err := l.accountInfo(ctx)
	if err != nil {
		return layout{}, err
	}
	var refusals []error
	for _, wanted := range layoutsFor(account) {
		placed, err := l.fitQueue(ctx, q, wanted)
		if ctx.Err() != nil {
			return layout{}, context.Cause(ctx)
		}
		if err != nil {
			refusals = append(refusals, err)
			continue
		}
		if placed.replicas < safeReplicas && l.conn.ConnectedClusterName() != "" {
			l.warnOfFewReplicas(refusals)
		}
		return placed, nil
	}
	return layout{}, explainRefusals(refusals)
}

func (l *link) warnOfFewReplicas(refusals []error) {
	cause := errors.New("the account has no tier for that")
	if len(refusals) > 0 {
		cause = refusals[0]
	}
	l.say("The run's queue cannot be kept on %d servers (%v), so losing one may hold the run up.", safeReplicas, cause)
}

func explainRefusals(refusals []error) error {
	if len(refusals) == 0 {
		return errors.New("the account has no JetStream tier from R1 to R5")
	}
	last := refusals[len(refusals)-1]
	return fmt.Errorf("a run needs two streams with %d KiB of file storage each, and the server refuses them "+
		"(raise the account's limits, or delete the %s… streams of dead runs): %w", minRoom>>10, queuePrefix, last)
}

// fitQueue creates a queue with less and less room until the server has that
// much, as its own limits are not among the account's. It leaves nothing behind
// when it is refused.
func (l *link) fitQueue(ctx context.Context, q queue, lay layout) (layout, error) {
	for {
		refusal := l.retry(ctx, noPatience, func() error { return l.createQueue(ctx, q, lay) })
		if refusal == nil {
			return lay, nil
		}
		if err := l.deleteQueue(ctx, q); err != nil {
			return layout{}, err
		}
		if lay.room <= minRoom || !hasCode(refusal, codeNoStorage, codeNoResources, codeNoPeers, codeStreamTooLarge) {
			return layout{}, refusal
		}
		lay.room = max(lay.room/4, minRoom)
	}
}

// createQueue can be repeated. The consumers have the stream's replicas.
func (l *link) createQueue(ctx context.Context, q queue, lay layout) error {
	stream, err := l.js.CreateStream(ctx, jetstream.StreamConfig{
		Name:      string(q),
		Subjects:  []string{q.subject(jobs), q.subject(results)},
		Retention: jetstream.WorkQueuePolicy,
		Storage:   jetstream.FileStorage,
		Replicas:  lay.replicas,
		MaxBytes:  lay.room,
		Discard:   jetstream.DiscardNew, // A full stream refuses a message, rather than drop an old one.
	})
	if err != nil {
		return err
	}
	for _, kind := range [...]string{jobs, results} {
		_, err := stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
			Durable:       kind,
			FilterSubject: q.subject(kind),
			AckPolicy:     jetstream.AckExplicitPolicy,
			AckWait:       ackWait,
			// The defaults would cap the number of workers.
			MaxAckPending: -1,
			MaxWaiting:    1 << 16,
		})
		if err != nil {
			return err
		}
	}
	_, err = l.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: string(q), Replicas: lay.replicas, MaxBytes: lay.room})
	return err
}

// consumer returns the consumer of a queue's jobs or results.
func (l *link) consumer(ctx context.Context, q queue, kind string) (jetstream.Consumer, error) {
	var consumer jetstream.Consumer
	err := l.retry(ctx, longPatience, func() (err error) {
		consumer, err = l.js.Consumer(ctx, string(q), kind)
		return err
	})
	return consumer, err
}

// inspectQueue returns how many jobs and results a queue holds. If part of the
// queue is gone, the error satisfies [isMissing].
func (l *link) inspectQueue(ctx context.Context, q queue) (messages uint64, err error) {
	stream, err := l.js.Stream(ctx, string(q))
	if err != nil {
		return 0, err
	}
	for _, kind := range [...]string{jobs, results} {
		if _, err := stream.Consumer(ctx, kind); err != nil {
			return 0, err
		}
	}
	if _, err := l.js.Stream(ctx, storePrefix+string(q)); err != nil {
		return 0, err
	}
	return stream.CachedInfo().State.Msgs, nil
}

func isMissing(err error) bool {
	return errors.Is(err, jetstream.ErrStreamNotFound) || errors.Is(err, jetstream.ErrConsumerNotFound)
}

// deleteQueue succeeds if there is nothing to delete.
func (l *link) deleteQueue(ctx context.Context, q queue) error {
	for _, stream := range [...]string{storePrefix + string(q), string(q)} {
		err := l.retry(ctx, noPatience, func() error { return l.js.DeleteStream(ctx, stream) })
		if err != nil && !isMissing(err) {
			return err
		}
	}
	return nil
}

// deleteFamily deletes what earlier runs of a folder left.
func (l *link) deleteFamily(ctx context.Context, family string) error {
	leftovers := map[queue]bool{}
	err := l.retry(ctx, noPatience, func() error {
		streams := l.js.StreamNames(ctx)
		for stream := range streams.Name() {
			if name := strings.TrimPrefix(stream, storePrefix); strings.HasPrefix(name, family) {
				leftovers[queue(name)] = true
			}
		}
		return streams.Err()
	})
	if err != nil {
		return err
	}
	for q := range leftovers {
		if err := l.deleteQueue(ctx, q); err != nil {
			return err
		}
	}
	return nil
}

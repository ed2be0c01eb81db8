package cluster

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"
)

// putObject can be repeated: it replaces what an earlier try left.
func (l *link) putObject(ctx context.Context, q queue, name string, body []byte) error {
	const maxChunk = 128 << 10
	ctx, cancel := withTransferTime(ctx, len(body))
	defer cancel()
	store, err := l.js.ObjectStore(ctx, string(q))
	if err != nil {
		return err
	}
	options := &jetstream.ObjectMetaOptions{ChunkSize: uint32(min(l.maxBody(), maxChunk))}
	_, err = store.Put(ctx, jetstream.ObjectMeta{Name: name, Opts: options}, bytes.NewReader(body))
	return err
}

func (l *link) findObject(ctx context.Context, q queue, name string) (jetstream.ObjectStore, *jetstream.ObjectInfo, error) {
	store, err := l.js.ObjectStore(ctx, string(q))
	if err != nil {
		return nil, nil, err
	}
	info, err := store.GetInfo(ctx, name)
	return store, info, err
}

func (l *link) getObject(ctx context.Context, q queue, name string) ([]byte, error) {
	store, info, err := l.findObject(ctx, q, name)
	if err != nil {
		return nil, err
	}
	ctx, cancel := withTransferTime(ctx, int(info.Size))
	defer cancel()

	// A download heeds its context's deadline, but not its cancellation.
	type download struct {
		body []byte
		err  error
	}
	done := make(chan download, 1)
	go func() {
		body, err := store.GetBytes(ctx, name)
		done <- download{body, err}
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case d := <-done:
		return d.body, d.err
	}
}

// freeObject tries once to remove an object, which otherwise goes with its store.
// It purges the object's subjects, because the store's Delete writes a marker: a
// full store refuses that, and the markers of a long run would fill it.
func (l *link) freeObject(ctx context.Context, q queue, name string) {
	_, info, err := l.findObject(ctx, q, name)
	if err != nil {
		return
	}
	stream, err := l.js.Stream(ctx, storePrefix+string(q))
	if err != nil {
		return
	}
	chunks := fmt.Sprintf("$O.%s.C.%s", q, info.NUID)
	description := fmt.Sprintf("$O.%s.M.%s", q, base64.URLEncoding.EncodeToString([]byte(name)))
	_ = stream.Purge(ctx, jetstream.WithPurgeSubject(chunks))
	_ = stream.Purge(ctx, jetstream.WithPurgeSubject(description))
}

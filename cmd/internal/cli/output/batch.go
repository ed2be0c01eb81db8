package output

import (
	"bufio"
	"io"
	"sync"
	"time"
)

const (
	batchSize  = 32 << 10
	batchDelay = 20 * time.Millisecond // It is too short for a person who follows the file to notice.
)

// A Batcher joins small writes, and holds none back for longer than 20 ms. An error is
// returned by the next call.
type Batcher struct {
	mu      sync.Mutex
	pending *bufio.Writer
	timer   *time.Timer // It is nil unless a flush is due.
}

// NewBatcher returns a Batcher that writes to w. The caller must flush it at the end.
func NewBatcher(w io.Writer) *Batcher { return &Batcher{pending: bufio.NewWriterSize(w, batchSize)} }

func (b *Batcher) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.timer == nil {
		b.timer = time.AfterFunc(batchDelay, func() { _ = b.Flush() })
	}
	return b.pending.Write(p)
}

// Flush writes what is held back.
func (b *Batcher) Flush() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.timer != nil {
		b.timer.Stop()
		b.timer = nil
	}
	return b.pending.Flush()
}

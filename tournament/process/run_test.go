//go:build unix

package process

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/planetwars/planetwars/tournament/internal/proc"
)

func TestABilledTimeoutEndsWhatSleepsOrSpins(t *testing.T) {
	// The last script ends each time, so only a limit that its runs share can stop it.
	for _, script := range []string{"sleep 600", "while :; do :; done", "sleep 0.03"} {
		ctx, cancel := WithBilledTimeout(t.Context(), 100*time.Millisecond)
		var err error
		for runs := 0; err == nil && runs < 1000; runs++ {
			err = Run(ctx, Command{Args: []string{"sh", "-c", script}}, 0, io.Discard, io.Discard)
		}
		if !errors.Is(err, ErrTimeout) || !errors.Is(context.Cause(ctx), ErrTimeout) {
			t.Errorf("%s: got error %v, and %v from the context", script, err, context.Cause(ctx))
		}
		cancel()
	}
}

func TestABilledTimeoutExcusesWaitingForAProcessor(t *testing.T) {
	const limit = 500 * time.Millisecond
	ctx, cancel := WithBilledTimeout(t.Context(), limit)
	defer cancel()
	dir := t.TempDir()
	b, err := newBot(Command{Args: []string{"sh", "-c", "until [ -e served ]; do sleep 0.02; done"}, Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	began := time.Now()
	b.clock.ReadUsage = func() proc.Usage {
		waited := time.Since(began)
		if waited > 2*limit {
			_ = os.WriteFile(filepath.Join(dir, "served"), nil, 0o666)
		}
		return proc.Usage{Threads: map[int]proc.Thread{1: {Waited: waited, Runnable: true}}}
	}
	if err := b.launch(); err != nil {
		t.Fatal(err)
	}
	defer b.kill()
	if err := b.awaitEnd(ctx); err != nil {
		t.Error(err)
	}
}

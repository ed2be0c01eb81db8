package output

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestABatcherJoinsWritesAndHoldsNoneForLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var writes []string
		b := NewBatcher(writerFunc(func(p []byte) (int, error) {
			writes = append(writes, string(p))
			return len(p), nil
		}))
		for i := range 5 {
			fmt.Fprint(b, i)
			time.Sleep(batchDelay * 2 / 3)
		}
		if err, want := b.Flush(), []string{"01", "23", "4"}; err != nil || !slices.Equal(writes, want) {
			t.Errorf("it wrote %q with %v, want %q", writes, err, want)
		}
	})
}

func TestABatcherKeepsTheErrorOfADelayedWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		full := errors.New("the disk is full")
		b := NewBatcher(writerFunc(func([]byte) (int, error) { return 0, full }))
		fmt.Fprint(b, "lost")
		time.Sleep(2 * batchDelay)
		if _, err := fmt.Fprint(b, "more"); !errors.Is(err, full) || !errors.Is(b.Flush(), full) {
			t.Errorf("the next write returns %v, and Flush %v", err, b.Flush())
		}
	})
}

package server

import (
	"errors"
	"io"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestARushForReplaysIsQueuedAndThenRefused(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s, finish := newRenderQueue("replays", 2, longestQueue), make(chan struct{})
		var begun atomic.Int32
		slow := func(io.Writer) error {
			begun.Add(1)
			<-finish
			return nil
		}
		for range longestQueue {
			go s.render(t.Context(), slow) //nolint:errcheck // Begun counts those that ran.
		}
		synctest.Wait()
		_, err := s.render(t.Context(), slow)
		if refused, _ := errors.AsType[refusal](err); refused.status != http.StatusTooManyRequests || begun.Load() != 2 {
			t.Errorf("with %d at work, one more gets %v", begun.Load(), err)
		}
		close(finish)
		synctest.Wait()
		if _, err := s.render(t.Context(), slow); err != nil || begun.Load() != longestQueue+1 {
			t.Errorf("after %d, one more gets %v", begun.Load(), err)
		}
	})
}

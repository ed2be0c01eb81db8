package server

import (
	"errors"
	"net/http"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestAnalysesAreMadeOnceAndOneAtATime(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		a, finish := newAnalyst(), make(chan struct{})
		var made atomic.Int32
		ask := func(id string) error {
			body, err := a.answer(t.Context(), gameKey{id: id}, func() ([]byte, error) {
				made.Add(1)
				<-finish
				return []byte(id), nil
			})
			if err == nil && string(body) != id {
				t.Errorf("for %s got %s", id, body)
			}
			return err
		}
		a.keep(gameKey{id: "kept"}, []byte("kept"))
		for i := range analysisQueue {
			go ask(strconv.Itoa(i % 2)) //nolint:errcheck // Made counts those that ran.
		}
		synctest.Wait()
		if refused, _ := errors.AsType[refusal](ask("late")); refused.status != http.StatusTooManyRequests || made.Load() != 1 {
			t.Errorf("with %d at work, one more gets %v", made.Load(), refused)
		}
		if err := ask("kept"); err != nil {
			t.Errorf("one that is kept gets %v", err)
		}
		close(finish)
		synctest.Wait()
		if made.Load() != 2 {
			t.Errorf("%d analyses were made of two games", made.Load())
		}

		for i := range 2 * analysesKept {
			if err := ask(strconv.Itoa(i)); err != nil {
				t.Fatal(err)
			}
		}
		if len(a.kept) != analysesKept {
			t.Errorf("%d are kept", len(a.kept))
		}
	})
}

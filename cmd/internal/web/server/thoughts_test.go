package server

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestASearchThatWaitsTooLongGetsAPageThatAsksAgain(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s, finish := &Server{analyst: newAnalyst()}, make(chan error)
		defer close(finish)
		go s.analyst.renders.do(t.Context(), func() error { return <-finish }) //nolint:errcheck // It only keeps the worker busy.
		synctest.Wait()

		began, answer := time.Now(), httptest.NewRecorder()
		err := s.thought(answer, &request{Request: httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/game/0/search", nil)})
		if err != nil || answer.Code != http.StatusTooManyRequests || answer.Header().Get("Refresh") == "" || !strings.Contains(answer.Body.String(), "waiting its turn") {
			t.Errorf("got %v, %d, %v and %s", err, answer.Code, answer.Header(), answer.Body)
		}
		if waited := time.Since(began); waited+analysisTime >= requestTime {
			t.Errorf("after a wait of %v, the work could outlast the request", waited)
		}
	})
}

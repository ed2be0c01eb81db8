package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
)

// A renderQueue renders a few things at a time, with a bounded queue, so that a rush for
// them does not hold up the rest of the site.
type renderQueue struct {
	things         string        // It says what it renders.
	queue, working chan struct{} // They are semaphores.
}

const (
	longestQueue = 256
	longestWait  = requestTime - analysisTime - 5*time.Second // It leaves time to do the work, and to answer.
)

// newRenderQueue returns one whose queue holds so many, with those being rendered.
func newRenderQueue(things string, workers, queue int) *renderQueue {
	return &renderQueue{things: things, queue: make(chan struct{}, queue), working: make(chan struct{}, workers)}
}

// do calls work once a worker is free, or refuses if the queue is full or too slow. The pages
// then ask again.
func (s *renderQueue) do(ctx context.Context, work func() error) error {
	busy := refusal{status: http.StatusTooManyRequests, reason: "too many " + s.things + " are being asked for; try again", retryAfter: time.Second}
	select {
	case s.queue <- struct{}{}:
		defer func() { <-s.queue }()
	default:
		return busy
	}
	select {
	case s.working <- struct{}{}:
		defer func() { <-s.working }()
	case <-time.After(longestWait):
		return busy
	case <-ctx.Done():
		return ctx.Err()
	}
	return work()
}

// render returns what write gives, so that a slow client does not keep a worker.
func (s *renderQueue) render(ctx context.Context, write func(io.Writer) error) ([]byte, error) {
	var body bytes.Buffer
	err := s.do(ctx, func() error { return write(&body) })
	return body.Bytes(), err
}

// gameData gives what a game's page draws. Its form is not a promise.
func (s *Server) gameData(w http.ResponseWriter, r *request) error {
	body, err := s.renders.render(r.Context(), func(w io.Writer) error {
		game, err := r.view().Page(r.PathValue("id"))
		if err != nil {
			return err
		}
		game.SearchAddress = "game/" + r.PathValue("id") + "/search" // A game has that id, so it is hexadecimal.
		return game.WriteData(w)
	})
	if errors.Is(err, viewer.ErrTooLarge) {
		return refuse(http.StatusUnprocessableEntity, "%v", err)
	} else if err != nil {
		return err
	}
	writeEncoded(w, http.StatusOK, body)
	return nil
}

func (s *Server) replay(w http.ResponseWriter, r *request) error {
	body, err := s.renders.render(r.Context(), func(w io.Writer) error {
		replay, err := r.view().Replay(r.PathValue("id"))
		if err != nil {
			return err
		}
		return replay.Write(w)
	})
	if err != nil {
		return err
	}
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s.json"`, r.PathValue("id"))) // A game has that id, so it is hexadecimal.
	writeEncoded(w, http.StatusOK, body)
	return nil
}

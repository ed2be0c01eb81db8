package server

import (
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/planetwars/planetwars/cmd/internal/coach/ask"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/engine"
)

// thought gives the page of a bundled bot's search on one turn of a game. It waits its turn
// among the analyses, as the champion takes as long as one.
func (s *Server) thought(w http.ResponseWriter, r *request) error {
	q := newQuery(r)
	turn, player := q.number("turn", 1, 1, engine.MaxTurns), engine.Player(q.number("player", 1, 1, 2))
	if err := q.check(); err != nil {
		return err
	}
	body, err := s.analyst.renders.render(r.Context(), func(w io.Writer) error {
		game, err := r.view().Replay(r.PathValue("id"))
		if err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(r.Context(), analysisTime)
		defer cancel()
		answer, err := ask.Explain(ctx, *game, player, turn)
		if err != nil {
			return err
		}
		return viewer.OfAnswer(answer).Write(w)
	})
	switch refused, _ := errors.AsType[refusal](err); {
	case refused.status == http.StatusTooManyRequests:
		writeWaitingPage(w)
		return nil
	case errors.Is(err, ask.ErrNoSearch):
		return refuse(http.StatusNotFound, "%v", err)
	case errors.Is(err, context.DeadlineExceeded):
		return refuse(http.StatusUnprocessableEntity, "that takes the server over %v; run planetwars ask --explain on the game's replay", analysisTime)
	case err != nil:
		return err
	}
	page(string(body))(w, r.Request)
	return nil
}

// writeWaitingPage answers a browser that has come by a link, and has it ask again.
func writeWaitingPage(w http.ResponseWriter) {
	const seconds = "2"
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Refresh", seconds)
	w.Header().Set("Retry-After", seconds)
	w.WriteHeader(http.StatusTooManyRequests)
	_, _ = io.WriteString(w, waitingPage) // It fails only if the client has gone.
}

const waitingPage = `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>Planet Wars: waiting</title>
<p role="status" style="margin: 2rem; font-family: system-ui, sans-serif">The server is busy. This search is waiting its turn…</p>
`

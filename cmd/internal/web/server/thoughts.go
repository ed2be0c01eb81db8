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
	switch {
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

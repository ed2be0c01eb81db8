package server

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/coach/analysis"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// An analysis takes seconds, so the server makes one at a time and keeps the latest.
const (
	analysisQueue = 6
	analysisTime  = 30 * time.Second
	analysesKept  = 64
)

// An analyst makes the analyses of games. They are the same for every reader.
type analyst struct {
	renders *renderQueue

	mu   sync.Mutex
	kept []keptAnalysis // The oldest is first.
}

type keptAnalysis struct {
	game gameKey
	body []byte
}

// A gameKey changes if a mended folder plays the game again, and it goes otherwise.
type gameKey struct {
	id, hash string
	winner   engine.Player
}

func newAnalyst() *analyst { return &analyst{renders: newRenderQueue("analyses", 1, analysisQueue)} }

// analysis reads the replay even if its analysis is kept, so that it is refused whenever the
// game would be.
func (s *Server) analysis(w http.ResponseWriter, r *request) error {
	var game *replay.Replay
	err := s.renders.do(r.Context(), func() (err error) {
		game, err = r.view().Replay(r.PathValue("id"))
		return err
	})
	if err != nil {
		return err
	}
	key := gameKey{r.PathValue("id"), game.Result.Hash, game.Result.Winner}
	body, err := s.analyst.answer(r.Context(), key, func() ([]byte, error) { return analyze(r.Context(), game) })
	if err != nil {
		return err
	}
	writeEncoded(w, http.StatusOK, body)
	return nil
}

func analyze(ctx context.Context, game *replay.Replay) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, analysisTime)
	defer cancel()
	result, err := analysis.Game(ctx, game, analysis.Options{})
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, refuse(http.StatusUnprocessableEntity, "this game takes the server over %v to analyze; run planetwars analyze on its replay", analysisTime)
	case err != nil:
		return nil, err
	}
	return encode(result)
}

// answer returns what is kept for a game, or else waits its turn to call work.
func (a *analyst) answer(ctx context.Context, game gameKey, work func() ([]byte, error)) ([]byte, error) {
	body := a.find(game)
	if body != nil {
		return body, nil
	}
	err := a.renders.do(ctx, func() (err error) {
		if body = a.find(game); body != nil { // Someone ahead in the queue asked for it too.
			return nil
		}
		if body, err = work(); err != nil {
			return err
		}
		a.keep(game, body)
		return nil
	})
	return body, err
}

func (a *analyst) find(game gameKey) []byte {
	a.mu.Lock()
	defer a.mu.Unlock()
	if i := slices.IndexFunc(a.kept, func(k keptAnalysis) bool { return k.game == game }); i >= 0 {
		return a.kept[i].body
	}
	return nil
}

func (a *analyst) keep(game gameKey, body []byte) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.kept) == analysesKept {
		a.kept = slices.Delete(a.kept, 0, 1)
	}
	a.kept = append(a.kept, keptAnalysis{game, body})
}

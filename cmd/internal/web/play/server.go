package play

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/coach/ask"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/web/server"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/engine"
)

const maxCommandBytes = 1 << 20

// Serve tells announce the page's address, and serves it until ctx is done. No bot is left
// running when it returns.
//
// The address is on loopback, and its path is a secret. So no other site in the browser can
// send a command or read an answer, even by pointing its own name at this machine.
func Serve(ctx context.Context, o Options, announce func(address string) error) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer listener.Close()
	ctx, cancel := context.WithCancel(ctx)
	s := newSession(ctx, o)
	defer s.close()
	defer cancel()

	secret := "/" + rand.Text()
	web := &http.Server{Handler: http.StripPrefix(secret, s.handler(ctx)), ReadHeaderTimeout: time.Minute}
	context.AfterFunc(ctx, func() { web.Close() })
	if err := announce(fmt.Sprintf("http://%s%s/", listener.Addr(), secret)); err != nil {
		return err
	}
	if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *session) handler(ctx context.Context) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, viewer.PlayPage) // It fails only if the client has gone.
	})
	mux.Handle("GET /api/view", answering(func(*http.Request) (any, error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.view()
	}))
	for name, act := range map[string]action{"start": s.start, "plan": s.plan, "hint": s.hint, "turn": s.endTurn, "undo": s.undo} {
		mux.Handle("POST /api/"+name, answering(func(r *http.Request) (any, error) {
			var c command
			if err := json.NewDecoder(r.Body).Decode(&c); err != nil {
				return nil, err
			}
			return s.do(ctx, act, c)
		}))
	}
	mux.Handle("GET /api/analysis", s.afterGame(writeAnalysis))
	mux.Handle("GET /analysis", s.afterGame(writeAnalysisPage))
	mux.Handle("GET /search", s.afterGame(writeSearchPage))
	mux.Handle("GET /replay", s.afterGame(writeReplay))
	return server.WithSafeHeaders(http.NewCrossOriginProtection().Handler(http.MaxBytesHandler(mux, maxCommandBytes)))
}

// answering sends what answer returns as JSON.
func answering(answer func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		value, err := answer(r)
		if err != nil {
			refuse(w, err)
			return
		}
		writeJSON(w, http.StatusOK, value)
	}
}

// afterGame serves a game that is over. It holds no lock meanwhile, as an analysis takes seconds.
func (s *session) afterGame(write func(http.ResponseWriter, *http.Request, *ending) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		e := s.ending
		s.mu.Unlock()
		if e == nil {
			refuse(w, errors.New("the game is not over"))
		} else if err := write(w, r, e); err != nil {
			refuse(w, err)
		}
	}
}

func writeAnalysis(w http.ResponseWriter, _ *http.Request, e *ending) error {
	found, err := e.analyze()
	if err == nil {
		writeJSON(w, http.StatusOK, found)
	}
	return err
}

func writeAnalysisPage(w http.ResponseWriter, _ *http.Request, e *ending) (err error) {
	page := viewer.Of(e.game)
	page.SearchAddress = "search"
	if page.Analysis, err = e.analyze(); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	return viewer.WriteGame(w, page)
}

func writeSearchPage(w http.ResponseWriter, r *http.Request, e *ending) error {
	turn, _ := strconv.Atoi(r.FormValue("turn")) // Explain refuses 0.
	player, _ := strconv.ParseUint(r.FormValue("player"), 10, 2)
	answer, err := ask.Explain(r.Context(), *e.game, engine.Player(player), turn)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	return viewer.OfAnswer(answer).Write(w)
}

func writeReplay(w http.ResponseWriter, _ *http.Request, e *ending) error {
	w.Header().Set("Content-Type", "application/json")
	return e.game.Write(w)
}

func refuse(w http.ResponseWriter, err error) {
	status := http.StatusUnprocessableEntity
	if errors.Is(err, errStale) {
		status = http.StatusConflict
	}
	writeJSON(w, status, map[string]string{"error": err.Error()})
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = say.WriteJSON(w, value) // It fails only if the client has gone.
}

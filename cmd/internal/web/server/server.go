// Package server is a folder's website: the pages of its results and games, and the JSON
// that they draw. docs/website.md and docs/formats.md describe it.
//
// It looks for changes twice a second, or less often if refitting the ratings would take over a
// fifth of its time. It analyzes one game at a time, and keeps the latest answers.
package server

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/klauspost/compress/gzhttp"
	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/web/challenge"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
	"github.com/planetwars/planetwars/cmd/internal/web/upload"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
)

// Options say what to serve.
type Options struct {
	Dir    string
	OnStep func(task string, done int) // It is called during long reads, and may be nil.
	Say    func(string)                // It tells the organiser, and may be called from many goroutines.
	Inbox  *upload.Inbox               // It is nil for a site that takes no uploads.
	Edit   Editor                      // It is nil for a site on which the organiser can change nothing.
}

// A Server is the website of one folder. It only ever reads the results.
type Server struct {
	options Options
	ledger  course.Cache
	reader  site.Reader
	edition atomic.Pointer[edition]
	renders *renderQueue
	analyst *analyst
	faults  lastFault
	notice  noticeCache

	challenges *challenge.Queue // It stays empty on a site that takes no uploads.
}

// Open reads a folder, which takes a while if it is large.
func Open(ctx context.Context, o Options) (*Server, error) {
	s := &Server{options: o, ledger: course.Cache{Dir: o.Dir}, analyst: newAnalyst()}
	s.renders = newRenderQueue("replays", runtime.GOMAXPROCS(0), longestQueue)
	s.challenges = challenge.NewQueue()
	s.reader = site.Reader{Dir: o.Dir, Ledger: s.ledger.Read, OnStep: o.OnStep}
	snapshot, err := s.reader.Read(ctx)
	if err != nil {
		return nil, err
	}
	s.reader.OnStep = nil
	s.publish(snapshot, nil)
	return s, nil
}

// The limits on a client, so that a slow or silent one costs little.
const (
	headerTime     = 10 * time.Second
	requestTime    = time.Minute
	idleTime       = 2 * time.Minute
	maxHeaderBytes = 64 << 10

	shutdownTime = 2 * time.Second
)

// Serve answers requests, plays challenges and keeps up with the folder, until ctx is done.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{
		Handler:           s.Handler(),
		ReadHeaderTimeout: headerTime, ReadTimeout: requestTime, WriteTimeout: requestTime, IdleTimeout: idleTime,
		MaxHeaderBytes: maxHeaderBytes,
		ErrorLog:       log.New(sayer(s.options.Say), "", 0),
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	if s.options.Inbox != nil {
		group.Go(func() error {
			s.challenges.Run(ctx, s.options.Inbox.Options())
			return nil
		})
	}
	group.Go(func() error {
		s.follow(ctx)
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTime)
		defer cancel()
		if web.Shutdown(grace) != nil {
			return web.Close()
		}
		return nil
	})
	return group.Wait()
}

// A sayer passes on each line of a log.
type sayer func(string)

func (say sayer) Write(line []byte) (int, error) {
	say(strings.TrimSpace(string(line)))
	return len(line), nil
}

// Handler returns the whole site. No path names a file of the folder.
func (s *Server) Handler() http.Handler {
	results, game := viewer.ServedPages()
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", page(results))
	mux.Handle("GET /game", page(game))
	mux.Handle("GET /game/{id}", s.handle(s.gameData))
	mux.Handle("GET /game/{id}/search", s.handle(s.thought))
	mux.Handle("GET /api/status", s.handle(s.status))
	mux.Handle("GET /api/account", s.handle(s.account))
	mux.Handle("GET /api/standings", s.handle(answering(standings)))
	mux.Handle("GET /api/entrant", s.handle(answering(entrant)))
	mux.Handle("GET /api/wins", s.handle(answering(wins)))
	mux.Handle("GET /api/faults", s.handle(answering(faults)))
	mux.Handle("GET /api/maps", s.handle(answering(maps)))
	mux.Handle("GET /api/games", s.handle(answering(games)))
	mux.Handle("GET /api/games/{id}/replay", s.handle(s.replay))
	mux.Handle("GET /api/games/{id}/analysis", s.handle(s.analysis))
	s.routeRules(mux)
	s.routeUploads(mux)
	s.routeVersions(mux)
	s.routeChallenges(mux)
	s.routeOrganiser(mux)
	mux.Handle("GET /", s.handle(notFound))
	return WithSafeHeaders(gzhttp.GzipHandler(mux))
}

func page(html string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, html) // It fails only if the client has gone.
	}
}

// WithSafeHeaders keeps answers out of caches, as they depend on who asks, and keeps other
// sites from framing the pages or taking text for code. The pages have their own policies too.
func WithSafeHeaders(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'; form-action 'none'; base-uri 'none'")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	}
}

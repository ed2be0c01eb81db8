package server

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
)

// An edition is the folder as the site shows it between two changes.
type edition struct {
	snapshot *site.Snapshot
	revision string
	problem  error // It says why there is no later edition.

	// shared holds, by sharedKey, the answers that every open page asks for.
	shared sync.Map
}

type sharedKey struct {
	path   string
	holder course.Holder
}

// share makes an answer once, however many ask for it at a time.
func (e *edition) share(key sharedKey, answer func() ([]byte, error)) ([]byte, error) {
	once, _ := e.shared.LoadOrStore(key, sync.OnceValues(answer))
	return once.(func() ([]byte, error))() //nolint:forcetypeassert // Nothing else is stored.
}

// publish replaces the edition, and tells the organiser what is newly amiss.
func (s *Server) publish(snapshot *site.Snapshot, problem error) {
	var said []string
	if last := s.edition.Load(); last != nil {
		said = last.snapshot.Notes()
	}
	s.edition.Store(&edition{snapshot: snapshot, revision: rand.Text(), problem: problem})
	for _, note := range snapshot.Notes() {
		if !slices.Contains(said, note) {
			s.options.Say("warning: " + note)
		}
	}
}

// follow keeps the edition up to date until ctx is done. It rests for longer than it
// works, so that a huge folder leaves the machine to the games and the readers.
func (s *Server) follow(ctx context.Context) {
	const shortestRest, restPerWork = 500 * time.Millisecond, 4
	for rest := shortestRest; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(rest):
		}
		began := time.Now()
		s.Refresh(ctx)
		rest = max(shortestRest, restPerWork*time.Since(began))
	}
}

// Refresh reads what is new in the folder. If that fails, the site keeps the last sound
// results, and says so. [Server.Serve] calls it; no one else may meanwhile.
func (s *Server) Refresh(ctx context.Context) {
	last := s.edition.Load()
	snapshot, err := s.reader.Read(ctx)
	switch {
	case ctx.Err() != nil:
	case err == nil && last.problem != nil:
		s.options.Say("The folder can be read again.")
		s.publish(snapshot, nil)
	case err == nil && snapshot != last.snapshot:
		s.publish(snapshot, nil)
	case err != nil && (last.problem == nil || last.problem.Error() != err.Error()):
		s.options.Say("warning: the site shows the last sound results, as the folder cannot be read: " + err.Error())
		s.publish(last.snapshot, err)
	}
}

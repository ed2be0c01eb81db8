package program

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/planetwars/planetwars/tournament/program/internal/cache"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// An experiment runs something in a copy of the bot, outside the sandbox.
type experiment struct {
	files  func() (*snapshot.Snapshot, error) // what to copy, as the snapshot now stands
	layout snapshot.Layout
	run    func(*snapshot.Stage) error // its failure is a [failure]
}

// A failure is the bot's or its compiler's, and not the machine's.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

func isFailure(err error) bool {
	_, failed := errors.AsType[failure](err)
	return failed
}

// explore repeats an experiment, adding to the snapshot what it is seen to use,
// until it uses nothing new. It returns what it added, and the last error.
func (p *Program) explore(ctx context.Context, e experiment) (added []string, err error) {
	if !p.storage.observes && e.layout.Linked {
		return p.exploreBlindly(ctx, e)
	}
	const maxRounds = 12
	for range maxRounds {
		began := time.Now()
		var followed []string
		followed, err = p.try(e)
		if len(followed) == 0 || err != nil && !isFailure(err) {
			return added, err
		}
		for _, path := range followed {
			if err := p.snapshot.Reach(ctx, path); err != nil {
				return nil, err
			}
			if p.snapshot.Has(path) {
				added = append(added, path)
			}
		}
		p.claimWrittenThrough(followed, began)
	}
	return nil, errors.New("it keeps reaching further out of its folder; name a folder that holds all that it uses")
}

// exploreBlindly is for a file system that does not show what is used. An
// experiment that fails in a bare copy gets one folder more, until it succeeds.
func (p *Program) exploreBlindly(ctx context.Context, e experiment) (added []string, err error) {
	const levels = 2
	e.layout.Linked = false
	_, firstErr := p.try(e)
	if !isFailure(firstErr) {
		return nil, firstErr
	}
	s, narrow := &p.source, p.snapshot
	p.snapshot = narrow.Clone()
	above := paths.Ancestors(s.root)
	for _, folder := range slices.Concat([]string{s.root}, above[:min(levels, len(above))], []string{s.dir}) {
		if p.snapshot.Has(folder) || snapshot.CheckRoot(folder) != nil || p.snapshot.Add(ctx, folder) != nil {
			continue
		}
		added = append(added, folder)
		if _, err := p.try(e); !isFailure(err) {
			return added, err
		}
	}
	p.snapshot = narrow
	return nil, firstErr
}

// clockTick is the most by which a file's time lags the clock. Waiting for it makes
// whatever an experiment writes newer than the experiment's start.
const clockTick = 10 * time.Millisecond

// try runs an experiment once, and returns the originals that it reached.
func (p *Program) try(e experiment) (followed []string, err error) {
	files, err := e.files()
	if err != nil {
		return nil, err
	}
	stage, err := p.newStage(files, e.layout)
	if err != nil {
		return nil, err
	}
	defer func() { _ = cache.RemoveAll(stage.Top()) }() // or else it goes with the workspace
	time.Sleep(clockTick)
	err = e.run(stage)
	return stage.Followed(), err
}

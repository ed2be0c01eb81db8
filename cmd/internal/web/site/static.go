package site

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/cmd/internal/course/alias"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// Progress is told how the writing of a report goes.
type Progress struct {
	// Steps returns a function to call for each item of a chore, which fails if the work must end.
	Steps func(ctx context.Context, what string) func() error
	// Warn may be called from many goroutines.
	Warn func(error)
}

// WriteReport writes the folder's static report, and any of its games' pages that are
// missing, damaged or out of date. It returns the report's path. The fingerprint is the folder's
// from before the snapshot was read, or "".
func (s *Snapshot) WriteReport(ctx context.Context, fingerprint string, p Progress) (string, error) {
	v := s.view(s.report.Aliases.Public(), nil)
	ready, err := v.makePages(ctx, p)
	if err != nil {
		return "", err
	}
	v.viewable = func(game int) bool { return ready[game] }
	step := p.Steps(ctx, "adding maps and games to the report")
	err = viewer.WriteReport(s.dir, fingerprint, func(w io.Writer) error { return v.writeLines(w, step) })
	return filepath.Join(s.dir, viewer.ReportFile), err
}

// writeLines writes the data that pages/report reads when it has no server to ask.
func (v *View) writeLines(w io.Writer, step func() error) error {
	encoder := json.NewEncoder(w)
	write := func(line any) error { return cmp.Or(encoder.Encode(line), step()) }
	if err := write(map[string]any{"standings": v.Standings(), "faults": v.Faults().Faults, "pages": viewer.PagesDir}); err != nil {
		return err
	}
	for _, name := range v.everyName() {
		entrant, err := v.Entrant(name)
		if err != nil {
			return err
		}
		if err := write(map[string]any{"entrant": entrant}); err != nil {
			return err
		}
	}
	for _, number := range v.playedArenas() {
		a := v.arenas[number]
		if err := write(map[string]any{"map": a.name, "planets": a.planets()}); err != nil {
			return err
		}
	}
	for i := range v.games {
		if err := write(v.describeGame(i)); err != nil {
			return err
		}
	}
	return nil
}

// everyName returns the public name of each bot that has a page.
func (v *View) everyName() (names []string) {
	for _, s := range v.standings {
		names = append(names, v.mask.Name(s.Name))
	}
	for _, a := range v.report.Absent {
		names = append(names, v.mask.Name(a.Name))
	}
	return names
}

// makePages returns which games are ready to view. A damaged replay only costs its game
// that, with a warning.
func (v *View) makePages(ctx context.Context, p Progress) (ready []bool, err error) {
	ready = make([]bool, len(v.games))
	if !hasFiles(filepath.Dir(tournament.ReplayPath(v.dir, ""))) && !hasFiles(filepath.Join(v.dir, viewer.PagesDir), viewer.GamePage) {
		return ready, nil
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	step := p.Steps(ctx, "making pages")
	for i := range v.games {
		if err := step(); err != nil {
			return nil, cmp.Or(group.Wait(), err)
		}
		group.Go(func() (err error) {
			ready[i], err = v.makePage(i)
			if _, damaged := errors.AsType[damageError](err); damaged {
				p.Warn(err)
				return nil
			}
			return err
		})
	}
	return ready, group.Wait()
}

func (v *View) makePage(i int) (ready bool, err error) {
	c := v.caption(i)
	if viewer.HasGame(v.dir, c.id, c.stamp(v.mask)) {
		return true, nil
	}
	r, err := v.readReplay(i)
	if _, missing := errors.AsType[NotFoundError](err); missing {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return c.writePage(v.dir, r, v.mask)
}

// AddPage readies a game for the static report as it ends, which costs far less than
// reading its replay back afterwards.
func AddPage(dir string, g *tournament.Game, r *replay.Replay, aliases alias.Table) error {
	_, err := caption{g.ID, g.Map, g.Bots}.writePage(dir, r, aliases.Public())
	return err
}

// writePage passes over a game that is too large for a page.
func (c caption) writePage(dir string, r *replay.Replay, mask alias.Mask) (written bool, err error) {
	err = viewer.AddGame(dir, c.id, c.stamp(mask), PageOf(c.rename(r), mask))
	if errors.Is(err, viewer.ErrTooLarge) {
		return false, nil
	}
	return err == nil, err
}

// hasFiles reports whether a folder has any, other than those passed over.
func hasFiles(dir string, passedOver ...string) bool {
	folder, err := os.Open(dir)
	if err != nil {
		return false
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(len(passedOver) + 1)
	return len(names) > len(passedOver)
}

package site

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/course/alias"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Progress is told how the writing of a report goes. Say may be called from many goroutines.
type Progress interface {
	Step(task string, done int)
	Say(message string)
}

// steps returns a function to call for each item of a task, which fails once ctx is done.
func steps(ctx context.Context, p Progress, task string) func() error {
	done := 0
	return func() error {
		done++
		p.Step(task, done)
		return ctx.Err()
	}
}

// WriteReport writes the folder's static report, and any of its games' pages that are
// missing, damaged or out of date. It returns the report's path. The stamp is the folder's
// fingerprint from before the snapshot was read, or "".
func (s *Snapshot) WriteReport(ctx context.Context, stamp string, p Progress) (string, error) {
	if err := rundir.CheckNotSite(s.dir); err != nil {
		return "", err
	}
	v := s.view(s.report.Aliases.Public(), nil)
	ready, err := v.makePages(ctx, p)
	if err != nil {
		return "", err
	}
	v.viewable = func(game int) bool { return ready[game] }
	step := steps(ctx, p, "adding maps and games to the report")
	err = viewer.WriteReport(s.dir, rundir.ReportFile, stamp, func(w io.Writer) error { return v.writeLines(w, step) })
	return rundir.ReportFile.In(s.dir), err
}

// writeLines writes the data that pages/report reads when it has no server to ask.
func (v *View) writeLines(w io.Writer, step func() error) error {
	encoder := json.NewEncoder(w)
	write := func(line any) error { return cmp.Or(encoder.Encode(line), step()) }
	head := map[string]any{"standings": v.Standings(), "faults": v.Faults().Faults, "pages": rundir.PagesDir}
	if v.isPublished {
		head["replays"] = rundir.ReplaysDir
	}
	if err := write(head); err != nil {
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
	if !hasFiles(rundir.ReplaysDir.In(v.dir)) && !hasFiles(rundir.PagesDir.In(v.dir), viewer.GamePage) {
		return ready, nil
	}
	return ready, v.eachGame(ctx, p, "making pages", func(i int) (err error) {
		ready[i], err = v.makePage(i)
		if _, damaged := errors.AsType[damageError](err); damaged {
			p.Say("warning: " + err.Error())
			return nil
		}
		return err
	})
}

// eachGame does a task for the index of every game, on every core, up to the first error.
func (s *Snapshot) eachGame(ctx context.Context, p Progress, task string, do func(i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	step := steps(ctx, p, task)
	for i := range s.games {
		if err := step(); err != nil {
			return cmp.Or(group.Wait(), err)
		}
		group.Go(func() error { return do(i) })
	}
	return group.Wait()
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

// PageWriter returns a function that readies a folder's game for the static report as it ends,
// which costs far less than reading its replay back afterwards.
func PageWriter(dir string) func(*rundir.Game, *replay.Replay) error {
	ledgers := &course.Cache{Dir: dir}
	return func(g *rundir.Game, r *replay.Replay) error {
		ledger, err := ledgers.Read()
		if err != nil {
			return err
		}
		_, err = caption{g.ID, g.Map, g.Bots}.writePage(dir, r, ledger.Aliases().Public())
		return err
	}
}

// UpdateReport returns the path of a folder's report, which it writes unless nothing has changed.
func UpdateReport(ctx context.Context, dir string, p Progress) (string, error) {
	stamp, _ := fingerprint(ctx, dir) // Without one, the report is always written.
	if stamp != "" && viewer.HasReport(dir, stamp) {
		return rundir.ReportFile.In(dir), nil
	}
	reader := &Reader{Dir: dir, Ledger: func() (*course.Ledger, error) { return course.Read(dir) }, OnStep: p.Step}
	snapshot, err := reader.Read(ctx)
	if err != nil {
		return "", err
	}
	return snapshot.WriteReport(ctx, stamp, p)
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

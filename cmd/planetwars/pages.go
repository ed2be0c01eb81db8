package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/urfave/cli/v2"
	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/cmd/internal/alias"
	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/report"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/cmd/internal/viewer"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A pageMaker readies each game for viewing as it ends, which costs far less than
// reading its replay back afterwards.
type pageMaker struct {
	dir     string
	aliases atomic.Pointer[alias.Table]
}

// readAliases must come before the first game, and again when entrants have joined.
func (p *pageMaker) readAliases() error {
	book, err := course.Read(p.dir)
	if err != nil {
		return err
	}
	entrants, err := tournament.Entrants(p.dir)
	students, _, _ := book.Students(entrants)
	p.aliases.Store(new(report.Aliases(students)))
	return err
}

func (p *pageMaker) add(g *tournament.Game, r *replay.Replay) error {
	return addPage(p.dir, g, r, *p.aliases.Load())
}

// addPage passes over a game that is too large for a page.
func addPage(dir string, g *tournament.Game, r *replay.Replay, aliases alias.Table) error {
	stamp := aliases.Stamp(g.Bots)
	if stamp != "" { // the replay may have names from before a renaming
		renamed := *r
		renamed.Result.Bots = g.Bots
		r = aliases.Replay(&renamed)
	}
	if err := viewer.AddGame(dir, g.ID, stamp, app.ViewOf(r)); !errors.Is(err, viewer.ErrTooLarge) {
		return err
	}
	return nil
}

// afterRun returns a context for reporting on a run. After Ctrl-C it lasts only briefly.
func afterRun(c *cli.Context) (context.Context, context.CancelFunc) {
	const grace = 200 * time.Millisecond
	if c.Err() == nil {
		return context.WithCancel(c.Context)
	}
	return context.WithTimeout(context.WithoutCancel(c.Context), grace)
}

// announceReport writes the page of a run that has ended. It opens the folder if that is nil.
func announceReport(c *cli.Context, dir string, folder *tournament.Folder, r *report.Report) (err error) {
	ctx, cancel := afterRun(c)
	defer cancel()
	bar := &progressBar{out: c.App.ErrWriter}
	if folder == nil {
		folder, err = tournament.OpenContext(ctx, dir, bar.chore)
	}
	var path string
	if err == nil {
		path, err = writeHTMLReport(ctx, dir, folder, r, bar)
	}
	bar.clear()
	switch {
	case err == nil:
		fmt.Fprintf(c.App.ErrWriter, "\nReport: %s\n", text.Line(path))
	case ctx.Err() != nil:
		fmt.Fprintf(c.App.ErrWriter, "\nTo bring the report up to date: %s\n", text.Line(text.Command("planetwars", "report", dir, "--format", "html")))
		return nil
	}
	return err
}

// writeHTMLReport writes a folder's report and returns its path.
func writeHTMLReport(ctx context.Context, dir string, folder *tournament.Folder, r *report.Report, bar *progressBar) (string, error) {
	if err := addMissingPages(ctx, dir, folder, r.Aliases, bar); err != nil {
		return "", err
	}
	step := bar.steps(ctx, "adding maps and games to the report")
	return filepath.Join(dir, viewer.ReportFile), viewer.WriteReport(dir, folder, r.Public().Summarize(), r.Aliases, step)
}

// addMissingPages readies for viewing every game whose replay was kept. A
// damaged replay only costs that game its link, with a warning.
func addMissingPages(ctx context.Context, dir string, folder *tournament.Folder, aliases alias.Table, bar *progressBar) error {
	if !hasFiles(filepath.Dir(tournament.ReplayPath(dir, ""))) {
		return nil
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	step := bar.steps(ctx, "making pages")
	for game, err := range folder.Games() {
		if err := cmp.Or(err, step()); err != nil {
			return cmp.Or(group.Wait(), err)
		}
		if viewer.HasGame(dir, game.ID, aliases.Stamp(game.Bots)) {
			continue
		}
		group.Go(func() error {
			path := tournament.ReplayPath(dir, game.ID)
			file, err := os.Open(path)
			if errors.Is(err, fs.ErrNotExist) {
				return nil
			} else if err != nil {
				return err
			}
			defer file.Close()
			r, err := readReplay(file)
			if err != nil {
				bar.say(fmt.Sprintf("warning: %s: %v", path, err))
				return nil
			}
			return addPage(dir, game, r, aliases)
		})
	}
	return group.Wait()
}

func hasFiles(dir string) bool {
	folder, err := os.Open(dir)
	if err != nil {
		return false
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(1)
	return len(names) > 0
}

package main

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A pageMaker readies each game for viewing as it ends, which costs far less than
// reading its replay back afterwards.
type pageMaker struct {
	ledger course.Cache
}

func newPageMaker(dir string) *pageMaker { return &pageMaker{course.Cache{Dir: dir}} }

func (p *pageMaker) add(g *tournament.Game, r *replay.Replay) error {
	ledger, err := p.ledger.Read()
	if err != nil {
		return err
	}
	return site.AddPage(p.ledger.Dir, g, r, ledger.Aliases())
}

// afterRun returns a context for reporting on a run. After Ctrl-C it lasts only briefly.
func afterRun(c *cli.Context) (context.Context, context.CancelFunc) {
	const grace = 200 * time.Millisecond
	if c.Err() == nil {
		return context.WithCancel(c.Context)
	}
	return context.WithTimeout(context.WithoutCancel(c.Context), grace)
}

// announceReport writes the page of a run that has ended.
func announceReport(c *cli.Context, dir string) error {
	ctx, cancel := afterRun(c)
	defer cancel()
	bar := progress.NewBar(c.App.ErrWriter)
	path, err := updateReport(ctx, dir, bar)
	bar.Clear()
	switch {
	case err == nil:
		fmt.Fprintf(c.App.ErrWriter, "\nReport: %s\n", text.Line(path))
	case ctx.Err() != nil:
		adviseNewReport(c, dir)
		return nil
	}
	return err
}

// updateReport returns the path of a folder's report, which it writes unless nothing has changed.
func updateReport(ctx context.Context, dir string, bar *progress.Bar) (string, error) {
	fingerprint, _ := site.Fingerprint(ctx, dir) // without one, the report is always written
	if fingerprint != "" && viewer.HasReport(dir, fingerprint) {
		return filepath.Join(dir, viewer.ReportFile), nil
	}
	reader := &site.Reader{Dir: dir, Ledger: func() (*course.Ledger, error) { return course.Read(dir) }, OnChore: bar.Step}
	snapshot, err := reader.Read(ctx)
	if err != nil {
		return "", err
	}
	return writeHTMLReport(ctx, snapshot, fingerprint, bar)
}

func adviseNewReport(c *cli.Context, dir string) {
	fmt.Fprintf(c.App.ErrWriter, "\nTo bring the report up to date: %s\n", text.Line(text.Command("planetwars", "report", dir, "--format", "html")))
}

// writeHTMLReport writes a folder's report and returns its path.
func writeHTMLReport(ctx context.Context, snapshot *site.Snapshot, fingerprint string, bar *progress.Bar) (string, error) {
	warn := func(err error) { bar.Say("warning: " + err.Error()) }
	return snapshot.WriteReport(ctx, fingerprint, site.Progress{Steps: bar.Steps, Warn: warn})
}

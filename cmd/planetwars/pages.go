package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// afterRun returns a context for reporting on a run. After Ctrl-C it lasts only briefly.
func afterRun(c *cli.Context) (context.Context, context.CancelFunc) {
	const grace = 200 * time.Millisecond
	if c.Err() == nil {
		return context.WithCancel(c.Context)
	}
	return context.WithTimeout(context.WithoutCancel(c.Context), grace)
}

// announceReport writes the page of a run that has ended. Hidden finals are left without one, as
// their folder may be on a web host.
func announceReport(c *cli.Context, dir string) error {
	if m, _ := rundir.ReadManifest(dir); m.IsHidden() { // Writing the page reports any error.
		fmt.Fprintf(c.App.ErrWriter, "\nTo reveal the results: %s\n", text.Line(text.Command("planetwars", "league", "reveal", dir)))
		return os.RemoveAll(rundir.ReportFile.In(dir))
	}
	ctx, cancel := afterRun(c)
	defer cancel()
	bar := progress.NewBar(c.App.ErrWriter)
	path, err := site.UpdateReport(ctx, dir, bar)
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

func adviseNewReport(c *cli.Context, dir string) {
	fmt.Fprintf(c.App.ErrWriter, "\nTo bring the report up to date: %s\n", text.Line(text.Command("planetwars", "report", dir, "--format", "html")))
}

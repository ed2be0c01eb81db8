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

	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/report"
	"github.com/planetwars/planetwars/cmd/internal/viewer"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// pageMaker returns an observer that readies each game for viewing as it ends, which
// costs far less than reading its replay back afterwards.
func pageMaker(dir string) func(*tournament.Game, *replay.Replay) error {
	return func(g *tournament.Game, r *replay.Replay) error { return addPage(dir, g.ID, r) }
}

// addPage passes over a game that is too large for a page.
func addPage(dir, gameID string, r *replay.Replay) error {
	if err := viewer.AddGame(dir, gameID, app.ViewOf(r)); !errors.Is(err, viewer.ErrTooLarge) {
		return err
	}
	return nil
}

// writeHTMLReport writes a folder's report and returns its path.
func writeHTMLReport(ctx context.Context, dir string, folder *tournament.Folder, bar *progressBar) (string, error) {
	summary := report.Summarize(folder.Results())
	return filepath.Join(dir, viewer.ReportFile), viewer.WriteReport(dir, folder, summary, bar.steps(ctx, "adding maps and games to the report"))
}

// addMissingPages readies for viewing every game whose replay was kept. A
// damaged replay only costs that game its link, with a warning.
func addMissingPages(ctx context.Context, dir string, folder *tournament.Folder, bar *progressBar) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	step := bar.steps(ctx, "making pages")
	for game, err := range folder.Games() {
		if err := cmp.Or(err, step()); err != nil {
			return cmp.Or(group.Wait(), err)
		}
		if viewer.HasGame(dir, game.ID) {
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
			return addPage(dir, game.ID, r)
		})
	}
	return group.Wait()
}

package site

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/course/alias"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// A Publication asks for a static site of a folder's results.
//
// The site is itself a folder of games, which has only what public.go lists. Its pages are made
// from that copy, so they can show nothing more, and [Verify] can make them again.
type Publication struct {
	Dir, Site string
	Title     string
	Keep      []string // These entrants, who have no public names, go by their own.
	Release   string   // It is this program's version.
}

// Published is what a site has been given.
type Published struct {
	Games, Replays int
	Renamings      []Renaming
	Fingerprint    string
}

// about is the content of [rundir.SiteFile].
type about struct {
	rundir.Format
	Title   string `json:"title"`
	Release string `json:"planetwars"`
}

// Write writes the site, or replaces an earlier one.
func (p Publication) Write(ctx context.Context, progress Progress) (*Published, error) {
	if err := cmp.Or(rundir.CheckNotSite(p.Dir), checkReplaceable(p.Site)); err != nil {
		return nil, err
	}
	reader := &Reader{Dir: p.Dir, Ledger: func() (*course.Ledger, error) { return course.Read(p.Dir) }, OnStep: progress.Step, isTimeless: true}
	snapshot, err := reader.Read(ctx)
	if err != nil {
		return nil, err
	}
	if err := checkFinal(reader); err != nil {
		return nil, err
	}
	names, renamings, err := snapshot.publishedNames(reader.folder.Manifest(), p.Keep)
	if err != nil {
		return nil, err
	}
	v := snapshot.view(alias.Mask{Table: names, Reads: readsNothing, Remote: true}, nil)
	done := &Published{Games: v.Games(), Renamings: renamings}
	err = replaceSite(ctx, p.Site, func(draft string) (err error) {
		if done.Replays, err = v.writeCopy(ctx, reader.folder, draft, progress); err != nil {
			return err
		}
		if err := safefile.WriteJSON(rundir.SiteFile.In(draft), about{rundir.SiteFormat, p.Title, p.Release}, 0o666); err != nil {
			return err
		}
		if err := v.writeIndex(ctx, draft, p.Title, progress); err != nil {
			return err
		}
		done.Fingerprint, err = siteFingerprint(draft)
		return err
	})
	return done, err
}

// checkFinal refuses results that are no contest's, or that are still to change.
func checkFinal(r *Reader) error {
	results := r.latest.report
	switch {
	case r.folder.Manifest().Tuning != nil:
		return fmt.Errorf("%s holds a tuning, which has no standings to publish", r.Dir)
	case r.folder.Manifest().IsHidden():
		return fmt.Errorf("the results of %s are hidden; to show them, run: %s", r.Dir, text.Command("planetwars", "league", "reveal", r.Dir))
	case results.Unplayed > 0:
		return fmt.Errorf("%s is unfinished: it lacks %s. Finish the run before you publish it", r.Dir, text.Count(results.Unplayed, "game"))
	case results.Games == 0:
		return fmt.Errorf("%s has no games to publish", r.Dir)
	case len(results.Waiting) > 0:
		return fmt.Errorf("version %d of %s has not played yet: run the league before you publish it", results.Waiting[0].Version, results.Waiting[0].Name)
	}
	return cmp.Or(r.folder.CheckRules(), r.ledger.CheckSettled())
}

// writeCopy writes the public games and their pages into a folder, and counts the replays.
func (v *View) writeCopy(ctx context.Context, from *tournament.Folder, dir string, p Progress) (replays int, err error) {
	manifest := v.publicManifest(from.Manifest())
	arenas, arenaIndexes, err := v.publicMaps(from.Maps())
	if err != nil {
		return 0, err
	}
	folder, err := tournament.NewCopy(ctx, dir, manifest, arenas)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()

	var botIndexes []int32
	for _, name := range v.bots {
		botIndexes = append(botIndexes, int32(manifest.Find(v.mask.Name(name))))
	}
	type placedRow struct {
		tournament.Place
		game      *rundir.Game
		hasReplay bool
	}
	rows := make([]placedRow, len(v.games))
	err = v.eachGame(ctx, p, "copying games", func(i int) (err error) {
		g := &v.games[i]
		rows[i].Place = tournament.Place{Map: arenaIndexes[v.arenas[g.arena].name], Round: g.round, Bots: [2]int32{botIndexes[g.bots[0]], botIndexes[g.bots[1]]}}
		rows[i].game, rows[i].hasReplay, err = v.copyGame(i, rows[i].Place, folder, dir)
		return err
	})
	if err != nil {
		return 0, err
	}
	slices.SortFunc(rows, func(a, b placedRow) int { // The order of play would tell who entered first.
		return cmp.Or(int(a.Round-b.Round), int(a.Map-b.Map), slices.Compare(a.Bots[:], b.Bots[:]))
	})
	for _, row := range rows {
		if err := folder.AddRow(row.game); err != nil {
			return 0, err
		} else if row.hasReplay {
			replays++
		}
	}
	return replays, nil
}

// copyGame stores a game's replay and page, if it has a replay, and returns its row.
func (v *View) copyGame(i int, place tournament.Place, to *tournament.Copy, dir string) (row *rundir.Game, hasReplay bool, err error) {
	r, err := v.readReplay(i)
	if _, missing := errors.AsType[NotFoundError](err); missing {
		return to.Row(place, publicResult(v.games[i].result())), false, nil
	} else if err != nil {
		return nil, false, err
	}
	r = publicReplay(r)
	if row, err = to.AddReplay(place, r); err == nil {
		_, err = caption{row.ID, row.Map, row.Bots}.writePage(dir, r, alias.Mask{Reads: readsNothing})
	}
	return row, true, err
}

// writeIndex makes the front page of a copy, once that has proved to rank as the view does.
func (v *View) writeIndex(ctx context.Context, dir, title string, p Progress) error {
	public, err := readSite(ctx, dir, title, p)
	if err != nil {
		return err
	}
	if want, got := ranksOf(v.summary().Standings), ranksOf(public.summary().Standings); !slices.Equal(want, got) {
		return fmt.Errorf("the public copy of %s does not rank as that does, so nothing is published", v.dir)
	}
	public.viewable = func(i int) bool {
		c := public.caption(i)
		return viewer.HasGame(dir, c.id, c.stamp(public.mask))
	}
	step := steps(ctx, p, "writing the front page")
	return viewer.WriteReport(dir, rundir.IndexFile, "", func(w io.Writer) error { return public.writeLines(w, step) })
}

func ranksOf(standings []report.Row) (ranks []string) {
	for _, row := range standings {
		ranks = append(ranks, fmt.Sprint(row.Rank, row.BestRank, row.WorstRank, row.Record, row.Bot))
	}
	slices.Sort(ranks)
	return ranks
}

// readSite returns the view that a site's pages have. The caller says which games are viewable.
func readSite(ctx context.Context, dir, title string, p Progress) (*View, error) {
	reader := &Reader{Dir: dir, Ledger: func() (*course.Ledger, error) { return course.Read("") }, OnStep: p.Step, isTimeless: true}
	snapshot, err := reader.Read(ctx)
	if err != nil {
		return nil, err
	}
	snapshot.name = title
	v := snapshot.view(alias.Mask{Reads: readsNothing}, nil)
	v.isPublished = true
	return v, nil
}

// siteFingerprint stands for the files from which all else in a site follows.
func siteFingerprint(dir string) (string, error) {
	sum := sha256.New()
	for _, file := range siteRecords {
		content, err := readText(file.In(dir))
		if err != nil {
			return "", err
		}
		fmt.Fprint(sum, content)
	}
	return fmt.Sprintf("%.16x", sum.Sum(nil)), nil
}

// readText reads one of a site's files. Git on Windows changes the ends of their lines.
func readText(path string) (string, error) {
	data, err := os.ReadFile(path)
	return strings.ReplaceAll(string(data), "\r\n", "\n"), err
}

package site

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Verification says what [Verify] found in a site.
type Verification struct {
	Games, Forfeits int
	Missing         int      // So many games have no replay.
	Problems        []string // Each starts with the file that is wrong.
	Others          []string // These files are no part of the site.
	Fingerprint     string

	// OtherRelease, if not empty, wrote the site, and its pages are not those that this one writes.
	OtherRelease string
}

type verifier struct {
	Verification
	dir       string
	isForeign bool        // Another release wrote the site.
	differs   atomic.Bool // A page differs from this release's.

	mu        sync.Mutex
	accounted map[string]bool // It has the paths that belong to the site, or have been reported.
}

// Verify checks a published site as [tournament.Folder.Verify] does any folder. It then makes
// every page again from the games, and compares that with the one that readers get.
func Verify(ctx context.Context, dir, release string, p Progress) (*Verification, error) {
	var stated about
	data, err := os.ReadFile(rundir.SiteFile.In(dir))
	if err != nil {
		return nil, err
	}
	if err := rundir.SiteFormat.Decode(rundir.SiteFile.In(dir), data, &stated); err != nil {
		return nil, err
	}
	c := &verifier{dir: dir, isForeign: stated.Release != release, accounted: map[string]bool{}}
	if err := c.checkGames(ctx, p); err != nil {
		return nil, err
	}
	v, err := readSite(ctx, dir, stated.Title, p)
	if errors.Is(err, tournament.ErrDamaged) && c.Problems != nil { // There are no standings to compare with.
		return &c.Verification, nil
	} else if err != nil {
		return nil, err
	}
	if err := errors.Join(c.checkPages(ctx, v, p), c.checkStrays()); err != nil {
		return nil, err
	}
	if c.isForeign && c.differs.Load() {
		c.OtherRelease = cmp.Or(stated.Release, "unknown")
	}
	slices.Sort(c.Problems)
	c.Fingerprint, err = siteFingerprint(dir)
	return &c.Verification, err
}

func (c *verifier) checkGames(ctx context.Context, p Progress) error {
	folder, err := tournament.NewFolder(c.dir)
	if err != nil {
		return err
	}
	folder.OnStep = p.Step
	found, err := folder.Verify(ctx, func(g *rundir.Game) error {
		c.Forfeits += min(1, len(g.Faults))
		return nil
	})
	if err != nil {
		return err
	}
	c.Games, c.Missing = found.Games, len(found.Missing)
	for _, problem := range found.Problems {
		path, _, _ := strings.Cut(problem.Error(), ": ")
		c.Problems, c.accounted[path] = append(c.Problems, problem.Error()), true
	}
	rows, err := os.ReadFile(rundir.GamesFile.In(c.dir))
	if c.Problems == nil && len(bytes.Split(bytes.TrimSpace(rows), []byte("\n"))) != c.Games { // A folder would pass over such a line.
		c.note(rundir.GamesFile.In(c.dir), errors.New("it has a line that is repeated, blank or cut short"))
	}
	return err
}

// note accounts for a file, with anything that is wrong with it.
func (c *verifier) note(path string, problem error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if errors.Is(problem, fs.ErrNotExist) {
		problem = errors.New("it is missing")
	}
	if c.accounted[path] = true; problem != nil {
		c.Problems = append(c.Problems, fmt.Sprintf("%s: %v", path, problem))
	}
}

func (c *verifier) checkPages(ctx context.Context, v *View, p Progress) error {
	viewable := make([]bool, len(v.games))
	err := v.eachGame(ctx, p, "checking pages", func(i int) error {
		viewable[i] = c.checkGamePage(v, i)
		return nil
	})
	if err != nil {
		return err
	}
	v.viewable = func(i int) bool { return viewable[i] }
	var data bytes.Buffer
	if err := v.writeLines(&data, ctx.Err); err != nil {
		return err
	}
	index, game := viewer.StaticCode()
	c.compare(rundir.IndexFile.In(c.dir), viewer.ParsePage, viewer.Page{Code: index, Data: data.Bytes()})
	c.compare(viewer.SharedPagePath(c.dir), viewer.ParsePage, viewer.Page{Code: game})
	return nil
}

// checkGamePage reports whether the front page should lead to the game's.
func (c *verifier) checkGamePage(v *View, i int) (viewable bool) {
	names := v.caption(i)
	replayPath, pagePath := rundir.ReplayPath(c.dir, names.id), viewer.DataPath(c.dir, names.id)
	r, err := v.readReplay(i)
	if err != nil { // The folder's check has reported a damaged one.
		_, statErr := os.Stat(pagePath)
		if _, isMissing := errors.AsType[NotFoundError](err); isMissing && statErr == nil {
			c.note(replayPath, fs.ErrNotExist)
		}
		c.note(pagePath, nil)
		return statErr == nil
	}
	if r.Result.Bots != names.bots || r.Result.Map != names.arena {
		err = fmt.Errorf("it names %q on %q, but the game is of %q on %q", r.Result.Bots, r.Result.Map, names.bots, names.arena)
	}
	c.note(replayPath, err)
	var data bytes.Buffer
	if PageOf(names.rename(r), v.mask).WriteData(&data) != nil { // It is too large for a page.
		return false
	}
	c.compare(pagePath, viewer.ParseGameData, viewer.Page{Data: data.Bytes()})
	return true
}

// compare holds a stored page to the one that the games give. Another release's has other code, and
// may have other fields, so only the fields that both have can prove it wrong.
func (c *verifier) compare(path string, parse func(file string, mostBytes int) (viewer.Page, error), want viewer.Page) {
	file, readErr := readText(path)
	got, err := parse(file, 2*len(want.Data)+1<<20)
	if err = cmp.Or(readErr, err); err == nil && (got.Code != want.Code || !bytes.Equal(got.Data, want.Data)) {
		c.differs.Store(true)
		if err = contradiction(got.Data, want.Data); err == nil && !c.isForeign {
			err = errors.New("it is not the page that planetwars wrote")
		}
	}
	c.note(path, err)
}

// checkStrays reports the games' files that no game accounts for, and lists the user's.
func (c *verifier) checkStrays() error {
	games, others, err := listSite(c.dir)
	for _, file := range games {
		if path := file.In(c.dir); !c.accounted[path] {
			c.note(path, errors.New("it belongs to no game"))
		}
	}
	for _, file := range others {
		c.Others = append(c.Others, file.In(c.dir))
	}
	return err
}

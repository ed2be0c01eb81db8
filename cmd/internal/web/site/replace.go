package site

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// A site's own files are its records, its front page, and those that gameFile matches. Any other
// in its folder is the user's.
var (
	siteRecords = []rundir.File{rundir.SiteFile, rundir.ManifestFile, rundir.MapsFile, rundir.GamesFile}
	gameFile    = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(` + string(rundir.ReplaysDir) + `/[0-9a-f]{16}\.json\.gz|pages-\d+/(game\.html|[0-9a-f]{2}/[0-9a-f]{16}\.js))$`)
	})
)

// listSite returns the relative paths of a site's games' files, and of the user's. It passes over
// hidden files, such as a repository's.
func listSite(dir string) (games, others []rundir.File, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(path string, e fs.DirEntry, err error) error {
		switch file := rundir.File(filepath.FromSlash(path)); {
		case err != nil || path == ".":
			return err
		case isHidden(e) && e.IsDir():
			return fs.SkipDir
		case isHidden(e), e.IsDir(), file == rundir.IndexFile, slices.Contains(siteRecords, file):
		case gameFile().MatchString(path):
			games = append(games, file)
		default:
			others = append(others, file)
		}
		return nil
	})
	return games, others, err
}

func isHidden(e fs.DirEntry) bool { return e.Name()[0] == '.' }

// checkReplaceable refuses a folder that is neither new, empty nor an earlier site.
func checkReplaceable(dir string) error {
	if owner := rundir.Owner(safefile.RealPath(dir)); owner != "" {
		return fmt.Errorf("%s would be among the files of the run in %s; choose another name", dir, owner)
	}
	if rundir.IsSite(dir) {
		if page, err := os.ReadFile(rundir.IndexFile.In(dir)); err == nil && !viewer.HoldsData(page) {
			return fmt.Errorf("%s is not the page that was published; move it away, as the new site needs its name", rundir.IndexFile.In(dir))
		}
		return nil
	}
	entries, err := os.ReadDir(dir)
	if entries = slices.DeleteFunc(entries, isHidden); len(entries) > 0 {
		return fmt.Errorf("%s is neither empty nor an earlier site: it holds %s; choose another name", dir, entries[0].Name())
	} else if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// replaceSite has write make a site in a hidden folder, and then moves it into dir. An earlier
// site stays whole until then.
func replaceSite(ctx context.Context, dir string, write func(draft string) error) (err error) {
	if _, err := os.Stat(dir); err != nil {
		defer os.Remove(dir) // That succeeds only if nothing was published.
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	draft := filepath.Join(dir, ".planetwars-draft")
	unlock, err := safefile.Lock(ctx, draft+".lock")
	if err != nil {
		return err
	}
	defer func() {
		err = errors.Join(err, robustio.RemoveAll(draft), unlock())
		os.Remove(draft + ".lock")
	}()
	if err := robustio.RemoveAll(draft); err != nil { // A killed process has left it.
		return err
	}
	if err := write(draft); err != nil {
		return err
	}
	return moveSite(draft, dir)
}

// moveSite can be cut off at any point. The first file that it brings marks the folder as a site,
// and there is no front page until the last.
func moveSite(from, to string) error {
	stale, _, staleErr := listSite(to)
	fresh, _, freshErr := listSite(from)
	if err := errors.Join(staleErr, freshErr); err != nil {
		return err
	}
	for _, file := range slices.Concat([]rundir.File{rundir.IndexFile}, stale) {
		if err := os.Remove(file.In(to)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, file := range slices.Concat(siteRecords, fresh, []rundir.File{rundir.IndexFile}) {
		if err := os.MkdirAll(filepath.Dir(file.In(to)), 0o777); err != nil {
			return err
		}
		if err := robustio.Rename(file.In(from), file.In(to)); err != nil {
			return err
		}
	}
	return nil
}

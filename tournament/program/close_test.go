//go:build unix

package program_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/program/internal/cache"
)

func filesIn(dir string) (files []string) {
	check(filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		files = append(files, path)
		return err
	}))
	return files
}

func TestClosingAProgramRemovesOnlyItsOwnCopies(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	w, runs := open(t), filepath.Join(cache.Dir(), "runs")
	staying := prepare(w, write(t.TempDir(), map[string]string{"run.sh": idle}))
	wantPlays(t, staying)
	before := filesIn(runs)

	leaving := prepare(w, write(t.TempDir(), map[string]string{"run.sh": idle, "own": "1"}))
	leaving.Close()
	leaving.Close()
	broken := write(t.TempDir(), map[string]string{"planetwars.toml": "build = 'false'\nrun = 'sh bot'"})
	if _, err := w.Prepare(t.Context(), must(program.Find(broken))); err == nil {
		t.Error("a bot whose build fails was prepared")
	}
	if after := filesIn(runs); !slices.Equal(after, before) {
		t.Errorf("the cache holds %q, want %q", after, before)
	}
	wantPlays(t, staying)
	if result, err := play(leaving); err == nil {
		t.Errorf("a closed program's game has the result %+v", result)
	}
}

func TestAKeptVersionIsFoundByDigestAndName(t *testing.T) {
	w, kept := open(t), program.Kept{Store: t.TempDir(), Name: "bob@2"}
	p := prepare(w, write(t.TempDir(), map[string]string{"run.sh": idle}))
	must(p.Keep(kept, "alice@1"))
	kept.Digest = must(p.Keep(kept, kept.Name))
	source := must(kept.Find())
	if digest := must(w.Prepare(t.Context(), source)).Digest(); source.Name() != kept.Name || digest != kept.Digest {
		t.Errorf("got %s with the digest %s, want %+v", source.Name(), digest, kept)
	}
	check(os.RemoveAll(kept.Store))
	if _, err := kept.Find(); err == nil || !strings.Contains(err.Error(), "is gone from") {
		t.Errorf("got error %v", err)
	}
}

//go:build unix

package snapshot_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// A tree has the content of each file by its relative path. A link's is "-> " and its target.
type tree map[string]string

// write puts the tree in a new folder, and returns that.
func (files tree) write(t *testing.T) string {
	t.Helper()
	top := paths.Real(t.TempDir())
	for name, content := range files {
		path := filepath.Join(top, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o777))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			check(t, os.Symlink(target, path))
		} else {
			check(t, os.WriteFile(path, []byte(content), 0o666))
		}
	}
	return top
}

func treeAt(t *testing.T, top string) tree {
	t.Helper()
	files := tree{}
	check(t, filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if target, err := os.Readlink(path); err == nil {
			files[paths.Relative(path, top)] = "-> " + target
			return nil
		}
		content, err := os.ReadFile(path)
		files[paths.Relative(path, top)] = string(content)
		return err
	}))
	return files
}

func treeOf(s *snapshot.Snapshot, top string) tree {
	files := tree{}
	for path, f := range s.Files {
		content := string(s.Read(path, 1<<10))
		if f.Link != "" {
			content = "-> " + f.Link
		}
		files[paths.Relative(path, top)] = content
	}
	return files
}

func take(t *testing.T, path string, rules snapshot.Rules) *snapshot.Snapshot {
	t.Helper()
	s := snapshot.New(snapshot.NewPool(t.TempDir()).NewStore(), rules)
	check(t, s.Add(t.Context(), path))
	return s
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestOnlyABotsOwnFilesAreTaken(t *testing.T) {
	top := tree{
		"run.sh": "code", ".env": "setting", "logs/old.log": "log",
		"__pycache__/a.pyc": "", ".run.sh.swp": "", ".git/HEAD": "", "target/CACHEDIR.TAG": "", "venv/pyvenv.cfg": "",
		"omitted/a": "", "excluded.txt": "", "dangling": "-> nowhere",
	}.write(t)
	s := take(t, top, snapshot.Rules{
		Omit:    []string{filepath.Join(top, "omitted")},
		Exclude: func(path string) bool { return filepath.Ext(path) == ".txt" },
	})
	expect(t, "files", treeOf(s, top), tree{"run.sh": "code", ".env": "setting", "logs/old.log": "log"})
	expect(t, "environments", s.Environments, []string{filepath.Join(top, "venv")})
}

func TestTheRulesDecideWhatALinkBrings(t *testing.T) {
	top := tree{"bot/a": "a", "bot/in": "-> a", "bot/out": "-> ../lib/b", "bot/up": "-> ..", "lib/b": "b", "lib/c": "c"}.write(t)
	for name, test := range map[string]struct {
		rules snapshot.Rules
		want  tree
	}{
		"followed":  {snapshot.Rules{}, tree{"bot/a": "a", "bot/in": "-> a", "bot/out": "-> ../lib/b", "lib/b": "b"}},
		"flattened": {snapshot.Rules{Flatten: true}, tree{"bot/a": "a", "bot/in": "-> a", "bot/out": "b"}},
		"confined":  {snapshot.Rules{Confine: true}, tree{"bot/a": "a", "bot/in": "-> a"}},
	} {
		s := take(t, filepath.Join(top, "bot"), test.rules)
		s.DropLeavingLinks()
		expect(t, name, treeOf(s, top), test.want)
	}
}

func TestAConfinedLinkStaysIfItsTargetIsAdded(t *testing.T) {
	top := tree{"bot/given": "-> ../given", "bot/secret": "-> ../secret", "given": "1", "secret": "2"}.write(t)
	s := take(t, filepath.Join(top, "bot"), snapshot.Rules{Confine: true})
	check(t, s.Add(t.Context(), filepath.Join(top, "given")))
	expect(t, "dropped", s.DropLeavingLinks(), []string{filepath.Join(top, "bot/secret")})
	expect(t, "files", treeOf(s, top), tree{"bot/given": "-> ../given", "given": "1"})
}

func TestNoLaterEditReachesASnapshot(t *testing.T) {
	top := tree{"a": "old"}.write(t)
	path := filepath.Join(top, "a")
	s, hash := take(t, top, snapshot.Rules{}), snapshot.HashFile(path)
	check(t, os.WriteFile(path, []byte("new"), 0o666))
	check(t, s.Add(t.Context(), top))
	s.Clone().Remove(func(snapshot.File) bool { return true })
	expect(t, "files", treeOf(s, top), tree{"a": "old"})
	expect(t, "identity", s.Files[path].Identity(), hash)
}

func TestTooLargeABotIsRefusedUnread(t *testing.T) {
	top := tree{"one/half": "", "two/half": ""}.write(t)
	for _, name := range []string{"one/half", "two/half"} {
		check(t, os.Truncate(filepath.Join(top, name), snapshot.MaxBytes/2+1))
	}
	if _, err := snapshot.List(t.Context(), top, snapshot.Rules{}); !errors.Is(err, snapshot.ErrTooLarge) {
		t.Errorf("listing both halves gave error %v", err)
	}
	s := snapshot.New(nil, snapshot.Rules{})
	check(t, s.Add(t.Context(), filepath.Join(top, "one")))
	if err := s.Add(t.Context(), filepath.Join(top, "two")); !errors.Is(err, snapshot.ErrTooLarge) {
		t.Errorf("adding the second half gave error %v", err)
	}
	check(t, snapshot.New(nil, snapshot.Rules{AnySize: true}).Add(t.Context(), top))
}

func TestAPoolKeepsEachContentOnceUntilNoStoreHoldsIt(t *testing.T) {
	dir := t.TempDir()
	pool := snapshot.NewPool(dir)
	first, second := pool.NewStore(), pool.NewStore()
	check(t, snapshot.New(first, snapshot.Rules{}).Add(t.Context(), tree{"a": "shared", "b": "shared", "c": "own"}.write(t)))
	check(t, snapshot.New(second, snapshot.Rules{}).Add(t.Context(), tree{"d": "shared"}.write(t)))
	counts := []int{len(treeAt(t, dir))}
	for _, store := range []*snapshot.Store{first, first, second} {
		store.Release()
		counts = append(counts, len(treeAt(t, dir)))
	}
	expect(t, "contents at first, and after each release", counts, []int{2, 1, 1, 0})
}

func TestAFolderOfEverythingIsNoBotsRoot(t *testing.T) {
	home := paths.Real(t.TempDir())
	t.Setenv("HOME", home)
	for root, refused := range map[string]bool{
		"/": true, home: true, home + "/Downloads": true, paths.Real(os.TempDir()): true,
		home + "/bot": false, home + "/Downloads/bot": false,
	} {
		if err := snapshot.CheckRoot(root); (err != nil) != refused {
			t.Errorf("CheckRoot(%q) = %v", root, err)
		}
	}
}

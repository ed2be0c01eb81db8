//go:build unix

package revision

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// makeRepository runs a script in a new repository, which becomes the current folder.
func makeRepository(t *testing.T, script string) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	dir := resolve(t.TempDir())
	t.Setenv("HOME", dir)
	t.Setenv("XDG_CONFIG_HOME", dir)
	const prelude = `git config --global user.name a; git config --global user.email a@example.com
		commit() { git add -A; git commit -qm "$1"; }
		git init -q repo; cd repo
	`
	shell := exec.Command("sh", "-ec", prelude+script)
	shell.Dir, shell.Env = dir, append(environment(), "GIT_ALLOW_PROTOCOL=file")
	if said, err := shell.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	t.Chdir(filepath.Join(dir, "repo"))
}

func find(t *testing.T, rev string) *Commit {
	t.Helper()
	c, err := Find(t.Context(), ".", rev)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// stamps returns the size and time of everything below a folder.
func stamps(t *testing.T, dir string) map[string]string {
	t.Helper()
	all := map[string]string{}
	err := filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			all[path] = fmt.Sprint(info.Size(), info.ModTime())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestARepositoryIsOnlyReadEvenFromAHook(t *testing.T) {
	makeRepository(t, `
		mkdir bot other; echo old >bot/a; echo old >other/b; echo '* filter=spy' >other/.gitattributes; commit first
		git init -q ../elsewhere
		echo staged >bot/a; git add bot/a; echo edited >bot/a
		git sparse-checkout set bot; git config core.splitIndex true
		printf '#!/bin/sh\ntouch "$HOME/ran"\n' >../spy; chmod +x ../spy; mkdir -p .git/hooks
		for hook in post-checkout post-index-change reference-transaction; do cp ../spy .git/hooks/$hook; done
		for setting in core.fsmonitor filter.spy.smudge filter.spy.clean; do git config $setting "$HOME/spy"; done`)
	before := stamps(t, "..")
	t.Setenv("GIT_DIR", resolve("../elsewhere/.git"))
	t.Setenv("GIT_WORK_TREE", resolve("../elsewhere"))
	t.Setenv("GIT_INDEX_FILE", resolve(".git/index"))

	c, dir := find(t, "HEAD"), t.TempDir()
	if _, err := c.Write(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	if _, err := c.Locate(t.Context(), "missing"); err == nil {
		t.Error("a missing file was located")
	}
	for _, name := range []string{"bot/a", "other/b"} {
		if content, err := os.ReadFile(filepath.Join(dir, name)); string(content) != "old\n" {
			t.Errorf("%s holds %q, %v", name, content, err)
		}
	}
	if diff := cmp.Diff(before, stamps(t, "..")); diff != "" {
		t.Error(diff)
	}
}

func TestEachFileIsAsACheckoutMakesItOrIsRefused(t *testing.T) {
	makeRepository(t, `
		printf '%s\n' 'ignored export-ignore' 'subst export-subst' 'dos eol=crlf' '*.bin filter=lfs' 'secret filter=crypt' 'book filter=strip' >.gitattributes
		for name in ignored dos secret book target ../outside; do echo old >$name; done
		echo '$Format:%H$' >subst
		pointer() { printf 'version https://git-lfs.github.com/spec/v1\noid sha256:%064d\nsize 4\n' $1; }
		pointer 1 >have.bin; pointer 2 >lack.bin
		mkdir -p .git/lfs/objects/00/00; echo old >.git/lfs/objects/00/00/$(printf %064d 1)
		ln -s target relative; ln -s "$PWD/target" absolute; ln -s ../repo/target roundabout; ln -s ../outside away
		mkdir linker; ln -s ../lack.bin linker/weights
		git init -q ../library; (cd ../library; echo old >code; commit first)
		for name in edited removed lost; do git submodule add -q ../library $name; done
		commit first
		echo new >target; (cd edited; echo new >code; commit second)
		git rm -q removed lost; rm -rf .git/modules/lost
		git config filter.crypt.smudge rev; git config filter.strip.smudge cat`)
	c := find(t, "HEAD")
	export := func(name string) (string, error) {
		return c.Export(t.Context(), filepath.Join(c.Top, name), t.TempDir())
	}
	exported, err := export("target")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"ignored": "old\n", "subst": "$Format:%H$\n", "dos": "old\r\n", "have.bin": "old\n", "book": "old\n",
		"relative": "old\n", "absolute": "old\n", "roundabout": "old\n", "edited/code": "old\n", "removed/code": "old\n",
	} {
		if got, err := os.ReadFile(filepath.Join(filepath.Dir(exported), name)); string(got) != want {
			t.Errorf("%s holds %q, %v; want %q", name, got, err, want)
		}
	}
	for name, want := range map[string]string{
		"linker": "lack.bin is in Git LFS",
		"secret": `secret is stored through the git filter "crypt"`,
		"away":   "outside the repository",
		"lost":   "lost is a submodule",
	} {
		if _, err := export(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	makeRepository(t, `
		mkdir -p bots/first; echo code >bots/first/main.py; commit first; git tag -am release release-1
		git mv bots/first bots/second; echo other >later.py; commit second; touch binary
		git clone -q --depth 1 "file://$PWD" ../shallow`)
	for _, c := range []struct{ file, rev, want string }{
		{"bots/second", "release-1", "it was then bots/first"},
		{"bots/second/main.py", ":/first", "it was then bots/first/main.py"},
		{"later.py", "HEAD~", "it was added later"},
		{"binary", "HEAD", "git does not track it"},
		{"bots/secnod", "HEAD", `did you mean "bots/second"`},
		{".", "relase-1", `did you mean "release-1"`},
		{".", "HEAD~2", "does not go back so far"},
		{"../shallow", "HEAD~", "shallow clone"},
		{".", "HEAD:bots", "is not a commit"},
		{".", "--all", "has no revision"},
		{".", "^HEAD", "has no revision"},
		{".", "HEAD~..HEAD", "has no revision"},
		{".", "", "must follow the @"},
	} {
		commit, err := Find(t.Context(), c.file, c.rev)
		if err == nil {
			_, err = commit.Locate(t.Context(), c.file)
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s@%s: got %v, want %q", c.file, c.rev, err, c.want)
		}
	}
	t.Setenv("PATH", "")
	if _, err := Find(t.Context(), ".", "HEAD"); err == nil || !strings.Contains(err.Error(), "needs git") {
		t.Errorf("without git: %v", err)
	}
}

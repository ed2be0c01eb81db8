package course

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func wantEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestVersion1IsReadAndWritten(t *testing.T) {
	b := must(Read("testdata/v1"))
	byName, missing, _ := b.Students([]string{"leeann"})
	wantEqual(t, byName["leeann"], Student{
		Name: "leeann", FullName: "Lee, Ann", Alias: "Comet", RosterID: "101", Row: 1, Platform: "canvas", PlatformID: "101", Late: true,
	})
	wantEqual(t, missing, []Student{{Name: "Wu, Bo", FullName: "Wu, Bo", RosterID: "102", Row: 2}})

	dir := filepath.Join(t.TempDir(), "new")
	check(b.Save(dir))
	wantEqual(t, string(must(os.ReadFile(filepath.Join(dir, bookFile)))), string(must(os.ReadFile("testdata/v1/students.json"))))
}

func TestAnEmptyBookLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	b := must(Read(dir))
	check(b.Save(dir))
	wantEqual(t, len(must(os.ReadDir(dir))), 0)
}

func TestABadBookIsRefused(t *testing.T) {
	const start = `{"format": "planetwars-students", "version": `
	const account = `"accounts": [{"platform": "canvas", "id": "1"}]`
	for _, c := range []struct{ content, want string }{
		{start + `2, "students": 0}`, "has version 2 and this release reads up to 1: upgrade planetwars"},
		{`{}`, "is damaged: it does not describe students"},
		{start, "is damaged: unexpected end"},
		{start + `1, "students": [null]}`, "a student has no name"},
		{start + `1, "students": [{"name": "a"}, {"name": "a"}]}`, `two students are named "a"`},
		{start + `1, "students": [{"name": "a", ` + account + `}, {"name": "b", ` + account + `}]}`, `"a" and "b" both have the canvas id 1`},
	} {
		dir := t.TempDir()
		check(os.WriteFile(filepath.Join(dir, bookFile), []byte(c.content), 0o666))
		if _, err := Read(dir); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestLockWaits(t *testing.T) {
	dir := t.TempDir()
	unlock := must(Lock(t.Context(), dir))
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
	defer cancel()
	if _, err := Lock(ctx, dir); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	check(unlock())
	check(must(Lock(t.Context(), dir))())
}

package cache

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func backdate(t *testing.T, dir string, by time.Duration) {
	t.Helper()
	then := time.Now().Add(-by)
	if err := os.Chtimes(filepath.Join(dir, lockFile), then, then); err != nil {
		t.Fatal(err)
	}
}

func release(c *Cache) {
	for _, lock := range c.locks {
		lock.Close()
	}
}

func TestTheOldestBuildsGoUnlessTheyAreInUse(t *testing.T) {
	const size = 100_000
	dir := t.TempDir()
	c := must(open(dir))
	var builds []string
	for _, origin := range []string{"a", "b", "c", "d"} {
		draft := must(c.Scratch("build"))
		if err := os.WriteFile(filepath.Join(draft, "bot"), make([]byte, size), 0o666); err != nil {
			t.Fatal(err)
		}
		builds = append(builds, must(c.KeepBuild(draft, origin, origin)))
	}
	release(c)
	other := must(open(dir))
	defer release(other)
	other.Hold(builds[0])
	for i, build := range builds {
		backdate(t, build, time.Duration(len(builds)-i)*time.Hour)
	}
	c.pruneBuilds(size * 5 / 2)
	if got, want := c.list(buildsDir), []string{builds[0], builds[2], builds[3]}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyAKilledRunsCopiesAreClearedAway(t *testing.T) {
	dir := t.TempDir()
	killed, running := must(open(dir)), must(open(dir))
	defer release(running)
	release(killed)
	backdate(t, killed.scratch, time.Hour)
	backdate(t, running.scratch, time.Hour)
	release(must(open(dir)))
	if killed.Check() == nil || running.Check() != nil {
		t.Errorf("the killed run has %v, and the running one %v", killed.Check(), running.Check())
	}
}

func TestClosingSparesOtherRuns(t *testing.T) {
	dir := t.TempDir()
	closing, running := must(open(dir)), must(open(dir))
	defer release(running)
	closing.Close()
	if err := running.Check(); err != nil {
		t.Errorf("the other run has the error %v", err)
	}
}

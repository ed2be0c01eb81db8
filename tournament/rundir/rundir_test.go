package rundir_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestARunOwnsOnlyItsOwnNames(t *testing.T) {
	dir := t.TempDir()
	if owner := rundir.Owner(rundir.GamesFile.In(dir)); owner != "" {
		t.Errorf("a folder without a manifest owns a file: %s", owner)
	}
	check(t, rundir.NewManifest(replay.DefaultRules(), 0).Write(dir))
	for name, want := range map[string]string{"GAMES.jsonl": dir, "replays/new/a.json": dir, "uploads": dir, "notes.txt": "", "mine/games.jsonl": ""} {
		if got := rundir.Owner(filepath.Join(dir, name)); got != want {
			t.Errorf("the owner of %s is %q, want %q", name, got, want)
		}
	}
}

func TestWhatAnInterruptedRunLeavesIsNoStranger(t *testing.T) {
	dir := t.TempDir()
	for _, file := range []struct{ name, stranger string }{{"lock", ""}, {"manifest.json.new", ""}, {".partial", ""}, {"main.py", "main.py"}} {
		check(t, os.WriteFile(filepath.Join(dir, file.name), nil, 0o666))
		if got, err := rundir.Stranger(dir); err != nil || got != file.stranger {
			t.Errorf("with %s, the stranger is %q (%v)", file.name, got, err)
		}
	}
}

func TestAFormatRefusesWhatItCannotRead(t *testing.T) {
	format := rundir.Format{Name: "mine", Version: 2}
	for text, want := range map[string]string{
		`{"format": "mine", "version": 3, "count": "many"}`: "f has version 3 and this release reads up to 2: upgrade planetwars",
		`{"format": "mine", "version": 2, "count": "many"}`: "f is damaged: json: cannot unmarshal",
		`{"format": "other", "version": 1}`:                 "f is damaged: its format is not mine",
		`{"format": "mine"}`:                                "f is damaged: its format is not mine",
		`{"format": "mine", "vers`:                          "f is damaged: unexpected end",
	} {
		if err := format.Decode("f", []byte(text), new(struct{ Count int })); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s gave the error %v, want %s", text, err, want)
		}
	}
}

func TestAReplayMustAgreeWithItsRow(t *testing.T) {
	const sample = "../testdata/v1"
	ids, err := rundir.ReplayIDs(sample)
	check(t, err)
	played, err := replay.ReadFile(rundir.ReplayPath(sample, ids[0]))
	check(t, err)

	row := played.Result
	row.Map, row.Bots = "renamed", [2]string{"so are", "these"}
	_, err = rundir.ReadReplay(sample, ids[0], row)
	check(t, err)
	if _, err := rundir.ReadReplay(sample, "0", row); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing replay gave the error %v", err)
	}
	row.Hash = "0123456789abcdef"
	if _, err := rundir.ReadReplay(sample, ids[0], row); !errors.Is(err, rundir.ErrOtherGame) {
		t.Errorf("another game with the same result gave the error %v", err)
	}
}

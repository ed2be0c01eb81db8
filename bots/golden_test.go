package bots_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/bots"
)

var update = flag.Bool("update", false, "rewrite the golden hashes of bots whose revision has been raised")

const goldenOpponent = "max2"

// A line of the golden file has a bot's digest, the hash of a game against itself,
// and those of three games against goldenOpponent.
func TestGoldenHashes(t *testing.T) {
	if testing.Short() {
		t.Skip("the champion's games are long")
	}
	t.Parallel()
	const path = "testdata/golden.txt"
	var got strings.Builder
	for _, info := range bots.List() {
		bot := inProcess(info.Name)
		got.WriteString(parse(info.Name).Digest())
		got.WriteString(" " + play(t, loadMap(t, "map7"), 40, bot, bot).Result.Hash)
		for _, name := range []string{"map7", "map50", "map72"} {
			got.WriteString(" " + play(t, loadMap(t, name), 100, bot, inProcess(goldenOpponent)).Result.Hash)
		}
		got.WriteString("\n")
	}
	if *update {
		if err := updateGolden(path, got.String()); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Errorf("if a bot is meant to play differently, raise its revision in bots/table.go and run `go test ./bots -update` (-want +got):\n%s", diff)
	}
}

// Leagues use these as anchors, so their digests and games are those of the second release.
func TestTheChampionsLowLevelsNeverChange(t *testing.T) {
	for i, want := range []string{"665220bdf63a3181", "5440eaff7b1d955d", "7088f691a322a3f3", "961321b8ff924604"} {
		name := fmt.Sprint("champion --level ", i+1)
		if got := parse(name).Digest(); got != "bundled:2:"+name {
			t.Errorf("%s has the digest %q", name, got)
		}
		if got := play(t, loadMap(t, "map72"), 200, inProcess(name), inProcess("champion --level 3")).Result.Hash; got != want {
			t.Errorf("%s plays the game %s, want %s", name, got, want)
		}
	}
}

type goldenLine struct {
	bot           string
	revision      int
	againstItself string
	againstOther  string
}

func parseGolden(text string) ([]goldenLine, error) {
	var lines []goldenLine
	for line := range strings.Lines(text) {
		words := strings.SplitN(strings.TrimSpace(line), " ", 3)
		digest := strings.Split(words[0], ":")
		if len(words) != 3 || len(digest) != 3 {
			return nil, fmt.Errorf("the golden line %q is not a digest and hashes", line)
		}
		revision, err := strconv.Atoi(digest[1])
		if err != nil {
			return nil, fmt.Errorf("the golden line %q: %w", line, err)
		}
		lines = append(lines, goldenLine{digest[2], revision, words[1], words[2]})
	}
	return lines, nil
}

// updateGolden rewrites the golden file, unless a bot plays differently under a
// revision that is no higher than before.
func updateGolden(path, text string) error {
	oldText, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	oldLines, oldErr := parseGolden(string(oldText))
	newLines, newErr := parseGolden(text)
	if err := errors.Join(oldErr, newErr); err != nil {
		return err
	}
	if err := checkRevisions(oldLines, newLines); err != nil {
		return fmt.Errorf("%s is left as it was:\n%w\nIf only the rules or a map changed, delete these bots' lines from it instead", path, err)
	}
	return os.WriteFile(path, []byte(text), 0o666)
}

func checkRevisions(oldLines, newLines []goldenLine) error {
	before := map[string]goldenLine{}
	for _, line := range oldLines {
		before[line.bot] = line
	}
	raised := map[string]bool{} // It is true of a new bot too.
	for _, line := range newLines {
		raised[line.bot] = line.revision > before[line.bot].revision
	}
	var errs []error
	for _, line := range newLines {
		old := before[line.bot]
		if raised[goldenOpponent] { // That changes its games against every bot.
			old.againstOther = line.againstOther
		}
		if line != old && !raised[line.bot] {
			errs = append(errs, fmt.Errorf("%s has changed: raise its revision in bots/table.go to %d, then run `go test ./bots -update` again", line.bot, old.revision+1))
		}
	}
	return errors.Join(errs...)
}

func TestUpdateNeedsARaisedRevision(t *testing.T) {
	const old = "bundled:1:max2 a b\nbundled:2:rage c d\n"
	for name, test := range map[string]struct{ text, refusal string }{
		"no change":             {old, ""},
		"raised":                {"bundled:1:max2 a b\nbundled:3:rage x y\n", ""},
		"a new bot":             {old + "bundled:1:dual e f\n", ""},
		"a removed bot":         {"bundled:1:max2 a b\n", ""},
		"a raised opponent":     {"bundled:2:max2 x y\nbundled:2:rage c z\n", ""},
		"not raised":            {"bundled:1:max2 a b\nbundled:2:rage c y\n", "rage has changed: raise its revision in bots/table.go to 3"},
		"lowered":               {"bundled:1:max2 a b\nbundled:1:rage c d\n", "rage has changed"},
		"only the other raised": {"bundled:2:max2 x y\nbundled:2:rage z z\n", "rage has changed"},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "golden.txt")
			if err := os.WriteFile(path, []byte(old), 0o666); err != nil {
				t.Fatal(err)
			}
			err := updateGolden(path, test.text)
			refused := test.refusal != ""
			if (err != nil) != refused || refused && !strings.Contains(err.Error(), test.refusal) {
				t.Errorf("got error %v, want %q", err, test.refusal)
			}
			want := test.text
			if refused {
				want = old
			}
			if got, err := os.ReadFile(path); err != nil || string(got) != want {
				t.Errorf("the file has %q (%v), want %q", got, err, want)
			}
		})
	}
}

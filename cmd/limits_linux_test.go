package cmd

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/replay"
)

const (
	replayOpening   = `{"format":"planetwars-replay","version":1,`
	playbackOpening = "0,0,1,1,1:5,0,2,1,1|"
)

var huge = flag.Bool("huge", false, "run the tests that feed the commands huge inputs")

func skipHeavy(t *testing.T) {
	t.Helper()
	if !*huge {
		t.Skip("it takes seconds of processor time; run it with -huge")
	}
}

// A repeater reads as its block, over and over.
type repeater struct {
	block  string
	offset int
}

func (r *repeater) Read(p []byte) (int, error) {
	n := copy(p, r.block[r.offset:])
	r.offset = (r.offset + n) % len(r.block)
	return n, nil
}

// endless returns a start, and then a piece for ever.
func endless(start, piece string) io.Reader {
	return io.MultiReader(strings.NewReader(start), &repeater{block: strings.Repeat(piece, 1+(64<<10)/len(piece))})
}

func gzipped(t *testing.T, text string) string {
	t.Helper()
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, err := io.WriteString(w, text)
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// runMeasured runs planetwars, and returns its exit status, output and peak memory.
func runMeasured(t *testing.T, dir string, stdin io.Reader, args ...string) (status int, printed string, megabytes int) {
	t.Helper()
	var b strings.Builder
	cmd := command(t, dir, "planetwars", args...)
	cmd.Env = append(cmd.Env, "TMPDIR="+dir, "BROWSER=true")
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, &b, &b
	start(t, cmd)
	megabytes = peakMemory(cmd.Process.Pid) >> 10
	_ = cmd.Wait() // the status says it all
	return cmd.ProcessState.ExitCode(), b.String(), megabytes
}

func TestEndlessInputIsRefused(t *testing.T) {
	skipHeavy(t)
	t.Parallel()
	manyTurns := gzipped(t, replayOpening+`"turns":[`+strings.Repeat("{},", 200_000))
	page := `<script type="text/plain" id="replay">` + base64.StdEncoding.EncodeToString([]byte(manyTurns))
	var wideHeader strings.Builder
	for i := range engine.MaxPlanets {
		fmt.Fprintf(&wideHeader, ":%d,0,1,1,1", i)
	}
	for name, test := range map[string]struct {
		input io.Reader
		want  string
	}{
		"spaces in gzip":   {endless(gzipped(t, replayOpening), gzipped(t, strings.Repeat(" ", 1<<20))), "the replay is over the limit of 512 MiB"},
		"turns":            {endless(replayOpening+`"turns":[`, "{},"), "limit of 100000 turns"},
		"turns in a page":  {endless(page, " "), "limit of 100000 turns"},
		"page":             {endless("<html>", "text "), "stdin: over the limit of 512 MiB"},
		"playback planets": {endless(strings.Repeat("0,0,1,1,1:", 1e6)+"|", " "), "over the limit of 1000"},
		"playback turns":   {endless(playbackOpening, "1.1,2.1:"), "limit of 100000 turns"},
		"playback frame":   {endless(playbackOpening, "1."), "limit of 16 MiB for one turn"},
		"playback of many planets": {
			endless(wideHeader.String()[1:]+"|", strings.Repeat("1.1,", engine.MaxPlanets-1)+"1.1:"), "limit of 5,000,000 for planets times turns",
		},
	} {
		status, printed, megabytes := runMeasured(t, t.TempDir(), test.input, "show")
		if status != 2 || !strings.Contains(printed, test.want) || megabytes > 200 {
			t.Errorf("%s: got status %d, %d MB and %.200q; want %q", name, status, megabytes, printed, test.want)
		}
	}
}

func TestEndlessOrdersAreRefused(t *testing.T) {
	skipHeavy(t)
	t.Parallel()
	turn := `{"orders":[[` + strings.Repeat("[],", 9999) + "[]]]},"
	status, printed, megabytes := runMeasured(t, t.TempDir(), endless(replayOpening+`"turns":[`, turn), "replay", "verify", "-")
	if status != 2 || !strings.Contains(printed, "limit of 8000000 orders") || megabytes > 700 {
		t.Errorf("got status %d, %d MB and %.200q", status, megabytes, printed)
	}
}

// writeIdleGame writes game.json, in which nobody gives an order and no fleet changes the total of ships.
func writeIdleGame(t *testing.T, mapText string, turns int) (dir string) {
	t.Helper()
	s, err := protocol.Parse([]byte(mapText))
	if err != nil {
		t.Fatal(err)
	}
	r := &replay.Replay{Start: s, Rules: replay.Rules{Turns: turns}, Turns: make([]replay.Turn, turns)}
	r.Result = replay.Result{Reason: engine.TurnLimit, Turns: turns, Hash: replay.NewHasher(s).Sum()}
	for seat, player := range []engine.Player{engine.Player1, engine.Player2} {
		r.Result.Ships[seat] = s.Ships(player) + turns*s.Production(player)
	}
	if r.Result.Ships[0] > r.Result.Ships[1] {
		r.Result.Winner = engine.Player1
	}
	var file strings.Builder
	if err := r.Write(&file); err != nil {
		t.Fatal(err)
	}
	dir = t.TempDir()
	writeFiles(t, dir, map[string]string{"game.json": file.String()})
	return dir
}

func TestGamesTooLargeForAPageCanStillBeRead(t *testing.T) {
	skipHeavy(t)
	t.Parallel()
	for limit, dir := range map[string]string{
		"5,000,000 for planets times turns": writeIdleGame(t, largeMap(1000), 5001),
		// Moving each of these fleets on each turn would take minutes.
		"200,000,000 for fleets times their turns": writeIdleGame(t, largeMap(2)+strings.Repeat("F 1 1 1 0 100000 100000\n", 170_000), engine.MaxTurns),
	} {
		output(t, command(t, dir, "playgame", "7", "max2", "rage", "--turns", "1", "--replay", "kept.html"))
		earlier, _ := os.ReadFile(filepath.Join(dir, "kept.html"))
		for _, args := range [][]string{{"show", "game.json"}, {"show", "game.json", "-o", "kept.html"}} {
			status, printed, megabytes := runMeasured(t, dir, nil, args...)
			if status != 2 || !strings.Contains(printed, limit) || !strings.Contains(printed, "replay state|svg|verify") || megabytes > 200 {
				t.Fatalf("%v: got status %d, %d MB and %q; want %q", args, status, megabytes, printed, limit)
			}
		}
		pages, _ := filepath.Glob(filepath.Join(dir, "*.html"))
		if kept, _ := os.ReadFile(filepath.Join(dir, "kept.html")); len(pages) != 1 || !bytes.Equal(kept, earlier) {
			t.Errorf("the refusals left %v, and %.20q in kept.html", pages, kept)
		}
		if state := output(t, command(t, dir, "planetwars", "replay", "state", "game.json")); !strings.HasPrefix(state, "# turn ") || !strings.Contains(state, "\nP -2 -2 1 ") {
			t.Errorf("got the state %.40q", state)
		}
	}
}

func TestLongAndWideGamesGetPages(t *testing.T) {
	skipHeavy(t)
	t.Parallel()
	for planets, turns := range map[int]int{1000: 2000, 23: engine.MaxTurns} {
		dir := writeIdleGame(t, largeMap(planets), turns)
		status, printed, megabytes := runMeasured(t, dir, nil, "show", "game.json", "-o", "game.html")
		if status != 0 || megabytes > 200 {
			t.Errorf("%d turns on %d planets: got status %d, %d MB and %q", turns, planets, status, megabytes, printed)
		}
	}
}

func TestAGameTooLargeForAPageIsStillKept(t *testing.T) {
	skipHeavy(t)
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		"map.txt":     largeMap(1000),
		"idle/run.sh": "yes go & cat >/dev/null",
	})
	game := command(t, dir, "playgame", "map.txt", "idle", "idle", "--turns", "5001", "--replay", "game.html")
	game.Env = append(game.Env, "TMPDIR="+dir)
	said, _ := game.CombinedOutput()
	kept, _ := filepath.Glob(filepath.Join(dir, "planetwars-*.json.gz"))
	if game.ProcessState.ExitCode() != 2 || len(kept) != 1 || !strings.Contains(string(said), "The replay is in "+kept[0]) {
		t.Fatalf("%v, with replays %v: %s", game.ProcessState, kept, said)
	}
	if table := output(t, command(t, dir, "planetwars", "tournament", "--maps", "map.txt", "--turns", "5001", "a=idle", "b=idle")); !strings.HasPrefix(table, "2 games") {
		t.Errorf("the tournament gave\n%s", table)
	}
}

package cmd

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine/note"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A starterLanguage says how an author would build and run a starter by hand.
type starterLanguage struct {
	name       string
	strategy   string // the main file
	build, run []string
}

var starterLanguages = []starterLanguage{
	{"go", "main.go", []string{"go", "build", "-o", "bot"}, []string{"./bot"}},
	{"python", "main.py", nil, []string{"python3", "main.py"}},
	{"javascript", "main.js", nil, []string{"node", "main.js"}},
	{"java", "src/bot/Main.java", []string{"javac", "-d", "out", "-sourcepath", "src", "src/bot/Main.java"}, []string{"java", "-Duser.language=de", "-cp", "out", "bot.Main"}},
	{"cpp", "main.cpp", []string{"g++", "-std=c++17", "-O1", "-o", "bot", "main.cpp"}, []string{"./bot"}},
	{"rust", "src/main.rs", []string{"cargo", "build", "--offline"}, []string{"target/debug/bot"}},
}

// parentProjects would each break a bot that let them in.
var parentProjects = map[string]string{
	"go.mod":       "module parent\n\ngo 1.22\n",
	"go.work":      "go 1.22\n\nuse .\n",
	"Cargo.toml":   "[workspace]\nmembers = []\n",
	"package.json": `{"type": "commonjs"}`,
}

// newStarter writes a starter inside the parent projects, and returns its folder.
func newStarter(t *testing.T, language starterLanguage) string {
	t.Helper()
	tool := slices.Concat(language.build, language.run)[0]
	_, err := exec.LookPath(tool)
	need(t, tool, err)
	parent := t.TempDir()
	writeFiles(t, parent, parentProjects)
	output(t, command(t, parent, "planetwars", "new", "--lang", language.name, "my böt"))
	return filepath.Join(parent, "my böt")
}

func needToolchains(t *testing.T) {
	t.Helper()
	if !*toolchains || testing.Short() {
		t.Skip("it runs with -toolchains, and without -short")
	}
	t.Parallel()
}

// forEachStarter runs a test on a new starter in each language.
func forEachStarter(t *testing.T, test func(t *testing.T, language starterLanguage, dir string)) {
	for _, language := range starterLanguages {
		t.Run(language.name, func(t *testing.T) {
			t.Parallel()
			test(t, language, newStarter(t, language))
		})
	}
}

func TestStartersPlayTheSameGames(t *testing.T) {
	needToolchains(t)
	want, wantNotes := starterGames(t, newStarter(t, starterLanguages[0]))
	if distinct := slices.Compact(slices.Sorted(slices.Values(want))); len(distinct) < len(want) {
		t.Errorf("a parameter changes nothing: the hashes are %q", want)
	}
	forEachStarter(t, func(t *testing.T, _ starterLanguage, dir string) {
		got, notes := starterGames(t, dir)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("game hashes (-go +this):\n%s", diff)
		} else if diff := cmp.Diff(wantNotes, notes); diff != "" {
			t.Errorf("notes (-go +this):\n%.2000s", diff)
		}
	})
}

// starterGames plays a starter with its own parameters, and with others. It returns each game's
// hash, and each turn's notes.
func starterGames(t *testing.T, dir string) (hashes []string, notes [][]note.Note) {
	t.Helper()
	for _, settings := range []string{
		"",
		"env PLANETWARS_PARAM_REACH=25",
		"env PLANETWARS_PARAM_REACH=25 PLANETWARS_PARAM_RESERVE=2.5",
		"env PLANETWARS_PARAM_REACH=12.75 PLANETWARS_PARAM_RESERVE=-3",
	} {
		bot := fmt.Sprintf("%s '%s'", settings, dir)
		game := playStarter(t, dir, "map3", "basicbot", bot)
		hashes = append(hashes, game.Result.Hash)
		for _, turn := range game.Turns {
			notes = append(notes, checkTargets(t, turn, game.Start.Board.Len()))
		}
	}
	return hashes, notes
}

// checkTargets returns player 2's notes, which must have an arrow for each of its orders.
func checkTargets(t *testing.T, turn replay.Turn, planets int) []note.Note {
	t.Helper()
	notes, problems := note.ParseAll(turn.Notes[1], planets)
	for _, o := range turn.Orders[1] {
		arrow := note.Arrow(o.Source, o.Destination, fmt.Sprint("needs ", o.Ships))
		if problems != nil || !slices.ContainsFunc(notes, func(n note.Note) bool { return cmp.Equal(n, arrow) }) {
			t.Fatalf("the order %v has the notes %s and the problems %v", o, turn.Notes[1], problems)
		}
	}
	return notes
}

// playStarter plays a game without clocks, which nobody may forfeit.
func playStarter(t *testing.T, dir, mapName, bot1, bot2 string) *replay.Replay {
	t.Helper()
	file := filepath.Join(t.TempDir(), "game.json")
	game := command(t, dir, "playgame", mapName, bot1, bot2, "--replay", file, "--turn-time", "0", "--first-turn-time", "0")
	game.Env = append(game.Env, "GOCACHE="+goCache(t)) // or Go compiles its standard library anew
	text := output(t, game)
	played, err := replay.ReadFile(file)
	if err != nil || len(played.Result.Faults) > 0 {
		t.Fatalf("%v printed %s (%v)", game, text, err)
	}
	return played
}

// The sandbox has no network, so this also shows that they build offline.
func TestStartersPassCheckInTheSandbox(t *testing.T) {
	needToolchains(t)
	need(t, "bubblewrap", trySandbox())
	forEachStarter(t, func(t *testing.T, _ starterLanguage, dir string) {
		text := output(t, command(t, dir, "planetwars", "check", "--sandbox", "--first-turn-time", "0", "--turn-time", "0", dir))
		if !strings.Contains(text, "plays by the rules") {
			t.Errorf("check says:\n%s", text)
		}
	})
}

func TestStartersManualHasAWorkingGoBot(t *testing.T) {
	needToolchains(t)
	manual, err := os.ReadFile("../docs/writing-bots.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(manual), "```go file=mybot/main.go\n")
	example, _, _ = strings.Cut(example, "```")
	dir := newStarter(t, starterLanguages[0])
	writeFiles(t, dir, map[string]string{"main.go": example})
	if result := playStarter(t, dir, "map1", dir, "bully").Result; result.Winner != 1 {
		t.Errorf("it does not beat bully: %+v", result)
	}
}

//go:build unix

package program_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/program/class"
	"github.com/planetwars/planetwars/tournament/replay"
)

var quick = replay.Rules{Turns: 5}

// wantError wants none if want is "".
func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want %q", err, want)
	}
}

// eachWorkspace runs a test with and without the sandbox.
func eachWorkspace(t *testing.T, test func(*testing.T, *program.Workspace)) {
	t.Run("bare", func(t *testing.T) { test(t, open(t)) })
	t.Run("sandbox", func(t *testing.T) { test(t, openSandbox(t)) })
}

func TestABotIsItsFolderItsArgumentsAndWhatItIncludes(t *testing.T) {
	t.Parallel()
	top := newTop(t, map[string]string{
		"bot/run.sh":          "cd .. && find . -type f | LC_ALL=C sort >&2",
		"bot/planetwars.toml": "include = ['../common', 'target/bot']\nexclude = ['*.log', '**/*.tmp', 'logs/', '../common/big']",
		"bot/a.log":           "", "bot/data/b.log": "", "bot/data/c.tmp": "", "bot/logs/1": "",
		"bot/target/CACHEDIR.TAG": "", "bot/target/bot": "",
		"common/lib": "", "common/big/weights": "", "named": "", "grades.csv": "",
	})
	const want = "./bot/data/b.log ./bot/planetwars.toml ./bot/run.sh ./bot/target/bot ./common/lib ./named"
	digests := map[string]bool{}
	eachWorkspace(t, func(t *testing.T, w *program.Workspace) {
		p := prepare(w, filepath.Join(top, "bot"), "../named")
		if got := strings.Fields(strings.ReplaceAll(lastWords(t, p), "./.passwd", "")); strings.Join(got, " ") != want {
			t.Errorf("it has %q, want %s", got, want)
		}
		digests[p.Digest()] = true
	})
	if len(digests) != 1 {
		t.Errorf("it has the digests %v", digests)
	}
}

func TestBadSettingsAreExplained(t *testing.T) {
	for settings, want := range map[string]string{
		`include = ["../nothing"]`: `include: there is no file "../nothing"`,
		`include = "../lib"`:       `include = ["../common"]`,
		`include = ["..\tools"]`:   "is no path",
		`include = ["/"]`:          "the top of the file system",
		`includes = []`:            `there is no setting "includes"`,
		`exclude = ["["]`:          "is not a path or a pattern",
		`state = ["../memory"]`:    "outside the bot's folder",
		`build = "true"`:           "does not say what to run",
	} {
		s, err := program.Find(write(t.TempDir(), map[string]string{"run.sh": idle, "planetwars.toml": settings}))
		if err == nil {
			_, err = open(t).Prepare(t.Context(), s)
		}
		wantError(t, err, want)
	}
}

func TestAHandInIncludesOnlyWhatItsClassGives(t *testing.T) {
	t.Parallel()
	top := newTop(t, map[string]string{
		"roster.csv": "private", "kit/lib.sh": idle,
		"class/ann/run.sh": ". ../lib.sh", "class/ann/planetwars.toml": `include = ["../lib.sh"]`,
		"class/bob/run.sh": idle, "class/bob/planetwars.toml": `include = ["../../roster.csv"]`,
		"class/eve/run.sh": idle, "class/eve/planetwars.toml": `include = ["link"]`,
	})
	check(os.Symlink("../../roster.csv", filepath.Join(top, "class/eve/link")))
	class := openClass(t, class.Class{Dir: filepath.Join(top, "class"), With: []string{filepath.Join(top, "kit/lib.sh")}})
	eachWorkspace(t, func(t *testing.T, w *program.Workspace) {
		wantPlays(t, must(w.Prepare(t.Context(), class[0].Source)))
		for _, s := range class[1:] {
			_, err := w.Prepare(t.Context(), s.Source)
			wantError(t, err, "outside what was handed in")
		}
	})
}

func TestNoGameSeesAnothersWrites(t *testing.T) {
	const report = `find .. -exec ls -ld {} + | awk '{print $1, $NF}' | sort; cat data/a same-size; `
	for _, damage := range []string{
		"echo >new; echo >../outside; mkdir -p deep/er", "rm -r data", "echo b >data/a", "chmod 0 data same-size", "mv data moved",
		"cp -p same-size old; echo 2 >same-size; touch -r old same-size; rm old", `rm -r data; ln -s "$VICTIM" data`,
	} {
		victim := write(t.TempDir(), map[string]string{"a": "precious"})
		t.Setenv("VICTIM", victim)
		dir := write(t.TempDir(), map[string]string{"run.sh": "{ " + report + "} >&2; " + damage, "data/a": "a\n", "same-size": "1\n"})
		p := prepare(open(t), dir)
		if first, second := lastWords(t, p), lastWords(t, p); first != second {
			t.Errorf("after %q a game starts with\n%s\nand not\n%s", damage, second, first)
		}
		if got := string(must(os.ReadFile(filepath.Join(victim, "a")))); got != "precious" {
			t.Errorf("after %q a file outside holds %q", damage, got)
		}
		if digest := prepare(open(t), dir).Digest(); digest != p.Digest() {
			t.Errorf("%q reached the bot's own folder", damage)
		}
	}
}

func TestOnlyWhatWasTouchedIsCopiedAgain(t *testing.T) {
	p := prepare(open(t), write(t.TempDir(), map[string]string{"run.sh": "echo >>log; " + idle, "weights": "1", "log": ""}))
	weights := func() os.FileInfo {
		lease := must(p.Player("").Acquire())
		defer func() { check(lease.Release()) }()
		file := must(os.Open(filepath.Join(lease.Command.Dir, "weights"))) // so that its number is not used again
		t.Cleanup(func() { file.Close() })
		return must(file.Stat())
	}
	before := weights()
	wantPlays(t, p)
	if !os.SameFile(before, weights()) {
		t.Error("an untouched file was copied again")
	}
}

func TestALearnerGoesOnFromItsLastRecordedGame(t *testing.T) {
	t.Parallel()
	dir := write(t.TempDir(), map[string]string{
		"planetwars.toml": `state = ["count", "book"]`, "count": "0", "book/0": "",
		"run.sh": `n=$(cat count); said="$n $(ls book) $(ls scratch 2>/dev/null)"; rm book/*; echo $((n + 1)) >new; mv new count; : >book/$((n + 1)) >scratch
			for turn in 1 2; do while read -r line && [ "$line" != go ]; do :; done; echo go; done; echo $said >&2`,
	})
	eachWorkspace(t, func(t *testing.T, w *program.Workspace) {
		p, state := prepare(w, dir), t.TempDir()
		for _, played := range []int{0, 1, 1, 2, 3, 0} {
			if got, want := must(playAs(p.Learner("", state, played))).Faults[0].Stderr, fmt.Sprintln(played, played); got != want {
				t.Errorf("after %d games it has %q, want %q", played, got, want)
			}
		}
		if got := lastWords(t, p); got != "0 0\n" {
			t.Errorf("a game that does not count starts with %q", got)
		}
	})
}

func TestARehearsalGivesTheLineToAdd(t *testing.T) {
	t.Parallel()
	const attack = `while read -r line; do [ "$line" = go ] && echo "1 0 $ships" && echo go; done`
	for name, c := range map[string]struct{ script, settings, want string }{
		"alone":         {idle, "", ""},
		"broken":        {"exit 1", "", ""},
		"lists":         {"ls .. >/dev/null; " + idle, "", ""},
		"by chance":     {`while read -r line; do [ "$line" = go ] && echo "1 0 $(od -An -N1 -tu1 /dev/urandom | awk '{print $1 % 16}')" && echo go; done`, "", ""},
		"by the second": {"ships=$(($(date +%s) % 5)); sleep 0.6; " + attack, "", ""},
		"fails":         {". ../lib.sh", "", `fails from its copy on turn 1`},
		"needs two":     {". ../../far/lib.sh && . ../lib.sh", `include = ["../other"]`, `include = ["../other", "../lib.sh", "../../far"]`},
		"differs":       {"ships=$(cat ../ships || echo 1); " + attack, "", "on turn 1 than where it lies.\nA bot is only its folder and what it includes. Put this line in "},
		"excludes":      {". ./own.sh", `exclude = ["own.sh"]`, "It needs own.sh, so take that out of exclude"},
		"builds":        {"", "build = 'echo ships=$(cat ../ships || echo 1) >made'\nrun = \"sh -c '. ./made; . ./attack'\"", "answers differently"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			top := newTop(t, map[string]string{
				"a/bot/run.sh": c.script, "a/bot/planetwars.toml": c.settings, "a/bot/own.sh": idle, "a/bot/attack": attack,
				"a/lib.sh": idle, "a/ships": "2", "a/other": "", "far/lib.sh": "",
			})
			wantError(t, prepare(open(t), filepath.Join(top, "a/bot")).Rehearse(t.Context(), quick), c.want)
		})
	}
}

func TestARehearsalWritesNothingOfTheUsers(t *testing.T) {
	top := newTop(t, map[string]string{"bot/run.sh": "rm data; echo >>memory; echo >>../log; " + idle, "bot/data": "", "log": ""})
	p := prepare(open(t), filepath.Join(top, "bot"))
	before := filesIn(top)
	check(p.Rehearse(t.Context(), quick))
	if after := filesIn(top); !slices.Equal(before, after) || len(must(os.ReadFile(filepath.Join(top, "log")))) > 0 {
		t.Errorf("it left %q of %q, or wrote the log", after, before)
	}
	if got := p.Discarded(); !strings.HasPrefix(got, "writes ../log, memory, data, which no later game sees") {
		t.Errorf("the note is %q", got)
	}
}

func TestABotThatReachesItsOriginalsIsRefused(t *testing.T) {
	t.Parallel()
	openSandbox(t) // or skip
	top := newTop(t, nil)
	write(top, map[string]string{"run.sh": ". " + top + "/lib", "lib": idle})
	wantError(t, prepare(open(t), top).Rehearse(t.Context(), quick), "it reaches "+top+" by an absolute path")
	write(top, map[string]string{"planetwars.toml": `exclude = ["lib"]`})
	wantError(t, prepare(open(t), top).Rehearse(t.Context(), quick), "")
}

func TestABotInPlaceKeepsItsLog(t *testing.T) {
	t.Parallel()
	const logs = "#!/bin/sh\necho >log; . ../lib\n"
	for name, files := range map[string]map[string]string{
		"script": {"bot/run.sh": logs},
		"built":  {"bot/planetwars.toml": "build = 'cp source bot; chmod +x bot'\nrun = './bot'", "bot/source": logs},
		"named":  {"bot/planetwars.toml": "build = 'mkdir out; cp source out/bot'\nrun = 'sh out/bot'", "bot/source": logs},
		"copied": {"bot/planetwars.toml": "build = 'cp source bot'\nrun = 'run.sh'\nexclude = ['log']", "bot/source": logs, "bot/run.sh": ". ./bot"},
	} {
		top := write(newTop(t, files), map[string]string{"lib": idle})
		wantPlays(t, must(open(t).PrepareInPlace(t.Context(), must(program.Find(filepath.Join(top, "bot"))))))
		if _, err := os.Stat(filepath.Join(top, "bot/log")); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAKeptCopyIsNoMoreReadableThanItsOriginal(t *testing.T) {
	dir, store := write(t.TempDir(), map[string]string{"run.sh": idle, ".env": "API_KEY=1"}), t.TempDir()
	check(os.Chmod(filepath.Join(dir, ".env"), 0o600))
	must(prepare(open(t), "env", "API_KEY=1", dir).Keep(program.Kept{Store: store}, "bot"))
	for _, pattern := range []string{"/*", "/*/version.json", "/*/files/*/.env"} {
		if mode := must(os.Stat(must(filepath.Glob(store + pattern))[0])).Mode(); mode&0o077 != 0 {
			t.Errorf("%s has the mode %v", pattern, mode)
		}
	}
}

func TestPackingFollowsTheSettings(t *testing.T) {
	dir := write(t.TempDir(), map[string]string{"run.sh": idle, "a.log": "", "target/CACHEDIR.TAG": "", "target/bot": "", "planetwars.toml": "exclude = ['*.log']\ninclude = ['target/bot']"})
	var packed bytes.Buffer
	check(program.Pack(t.Context(), dir, &packed))
	if content := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed.Bytes()))))); bytes.Contains(content, []byte("a.log")) {
		t.Error("an excluded file was sent")
	}
	sent := must(submit(t, open(t), filepath.Join(write(t.TempDir(), map[string]string{"a.tgz": packed.String()}), "a.tgz")))
	if sent.Digest() != prepare(open(t), dir).Digest() {
		t.Error("what was sent is another version")
	}
	write(dir, map[string]string{"planetwars.toml": "include = ['../lib']"})
	wantError(t, program.Pack(t.Context(), dir, &packed), "outside the folder that is sent")
}

func TestAKeptVersionStillHasItsPythonEnvironment(t *testing.T) {
	top := newTop(t, map[string]string{
		"bot/run.sh": ". .venv/a && . ../env/b", "bot/planetwars.toml": `include = ["../env"]`,
		"bot/.venv/pyvenv.cfg": "", "bot/.venv/a": "", "env/pyvenv.cfg": "", "env/b": idle,
	})
	w := open(t)
	p := prepare(w, filepath.Join(top, "bot"))
	wantPlays(t, p)
	wantPlays(t, keepAndFind(t, w, p, t.TempDir()))
}

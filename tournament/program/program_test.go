//go:build unix

package program_test

import (
	"context"
	"errors"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/planetwars/planetwars/engine"
	gamemaps "github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/program/class"
	"github.com/planetwars/planetwars/tournament/program/internal/cache"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

func TestMain(m *testing.M) {
	dir := must(os.MkdirTemp("", "planetwars-test-"))
	defer os.RemoveAll(dir)
	// Version managers live in hidden folders. Under another home they find nothing, and slowly.
	path := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		return strings.HasPrefix(dir, os.Getenv("HOME")+"/.")
	})
	check(errors.Join(
		os.Setenv("XDG_CACHE_HOME", dir), os.Setenv("HOME", dir), os.Setenv("PATH", strings.Join(path, ":")),
		flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "40"), flag.Set("rapid.nofailfile", "true"),
		flag.Set("test.parallel", "16"), // The slow tests wait for a rehearsal's second to pass.
	))
	m.Run()
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

const idle = `while read -r line; do [ "$line" = go ] && echo go; done` + "\n"

func write(dir string, files map[string]string) string {
	for name, content := range files {
		path := filepath.Join(dir, name)
		check(os.MkdirAll(filepath.Dir(path), 0o777))
		check(os.WriteFile(path, []byte(content), 0o666))
	}
	return dir
}

func open(t *testing.T) *program.Workspace {
	w := must(program.Open(t.Context(), program.Options{NoSandbox: true}))
	t.Cleanup(func() { check(w.Close()) })
	return w
}

func prepare(w *program.Workspace, command ...string) *program.Program {
	return must(w.Prepare(context.Background(), must(program.Find(command...))))
}

func play(p *program.Program) (replay.Result, error) { return playAs(p.Player("bot")) }

// playAs plays three turns.
func playAs(player referee.Player) (replay.Result, error) {
	idler := referee.Player{New: func(engine.Setup) engine.Bot {
		return engine.BotFunc(func(*engine.State) []engine.Order { return nil })
	}}
	return referee.Play(context.Background(), referee.Game{
		Map: gamemaps.Generate(1), Players: [2]referee.Player{player, idler}, Rules: replay.Rules{Turns: 3},
	})
}

func wantPlays(t *testing.T, p *program.Program) {
	t.Helper()
	if result, err := play(p); err != nil || len(result.Faults) > 0 {
		t.Errorf("got faults %+v and error %v", result.Faults, err)
	}
}

func TestTheVersionChangesExactlyWhenAFileDoes(t *testing.T) {
	t.Parallel()
	folders := rapid.SampledFrom([]string{"", "data/", "logs/", ".hidden/", "data/deep/", "tests/", "node_modules/x/", "ünï code/"})
	names := rapid.SampledFrom([]string{"terrain.txt", "debug.txt", "a.log", "a.o", "core", "games.jsonl", "manifest.json", ".env", "notes~", "helper.h", "b c"})
	contents := rapid.SampledFrom([]string{"", "0", "1", "0\n", "\x00\xff"})
	noise := rapid.SampledFrom([]string{".git/HEAD", "data/.hg/store", "__pycache__/a.pyc", ".DS_Store", "target/CACHEDIR.TAG", "venv/pyvenv.cfg", ".a.txt.swp", "starting/lock"})

	w := open(t)
	rapid.Check(t, func(r *rapid.T) {
		dir, files := filepath.Join(t.TempDir(), "bot"), map[string]string{"run.sh": idle}
		drawName := func() string { return folders.Draw(r, "folder") + names.Draw(r, "name") }
		for range rapid.IntRange(0, 5).Draw(r, "files") {
			files[drawName()] = contents.Draw(r, "content")
		}
		write(dir, files)

		type version struct {
			files  map[string]string
			digest string
		}
		var history []version
		for range 4 {
			now := version{maps.Clone(files), prepare(w, dir).Digest()}
			for _, earlier := range history {
				if same := maps.Equal(earlier.files, now.files); same != (earlier.digest == now.digest) {
					r.Fatalf("%q has the digest %s, and %q has %s", earlier.files, earlier.digest, now.files, now.digest)
				}
			}
			history = append(history, now)

			old := rapid.SampledFrom(slices.Sorted(maps.Keys(files))).Draw(r, "old")
			switch edit := rapid.SampledFrom([]string{"write", "rewrite", "remove", "rename", "noise", "move"}).Draw(r, "edit"); {
			case edit == "noise":
				write(dir, map[string]string{noise.Draw(r, "noise"): contents.Draw(r, "content")})
			case edit == "move":
				moved := filepath.Join(t.TempDir(), "renamed")
				check(os.Rename(dir, moved))
				dir = moved
			case edit == "write":
				files[drawName()] = contents.Draw(r, "content")
			case old == "run.sh":
				files[old] = idle + "#" + rapid.SampledFrom([]string{"a", "b"}).Draw(r, "comment")
			case edit == "rewrite":
				files[old] = contents.Draw(r, "content")
			default:
				content := files[old]
				delete(files, old)
				check(os.Remove(filepath.Join(dir, old)))
				if edit == "rename" {
					files[drawName()] = content
				}
			}
			write(dir, files)
		}
	})
}

func TestHowABotIsStartedIsPartOfItsVersion(t *testing.T) {
	w := open(t)
	t.Chdir(write(t.TempDir(), map[string]string{"bot/a.sh": idle, "bot/b.sh": idle, "one/w.txt": "1", "two/w.txt": "2", "same/w.txt": "1"}))
	seen := map[string]string{}
	for _, line := range []string{"bot/a.sh", "bot/b.sh", "bot/a.sh x", "env X=1 bot/a.sh", "env X=2 bot/a.sh", "sh bot/a.sh", "bot/a.sh --w=one/w.txt", "bot/a.sh --w=two/w.txt"} {
		digest := prepare(w, strings.Fields(line)...).Digest()
		if seen[digest] != "" {
			t.Errorf("%q and %q have one digest", seen[digest], line)
		}
		seen[digest] = line
	}
	if got := seen[prepare(w, must(filepath.Abs("bot/a.sh")), "--w="+must(filepath.Abs("same/w.txt"))).Digest()]; got != "bot/a.sh --w=one/w.txt" {
		t.Errorf("the same files by other paths are taken for %q", got)
	}
}

func TestLinksAreCopiedAsTheBotSeesThem(t *testing.T) {
	dir := write(t.TempDir(), map[string]string{"bot/run.sh": ". ./inner && . ./outer/lib.sh", "bot/real": ":", "shared/lib.sh": idle})
	for link, target := range map[string]string{"inner": filepath.Join(dir, "bot/real"), "outer": "../shared", "loop": "..", "self": ".", "dangling": "nothing"} {
		check(os.Symlink(target, filepath.Join(dir, "bot", link)))
	}
	p := prepare(open(t), filepath.Join(dir, "bot"))
	write(dir, map[string]string{"shared/lib.sh": "exit 1", "bot/real": "exit 1"})
	wantPlays(t, p)
}

func TestATracebackNamesTheOriginals(t *testing.T) {
	dir := must(filepath.EvalSymlinks(write(t.TempDir(), map[string]string{"folder/run.sh": `echo "$0" >&2`, "loose.sh": `echo "$0" >&2`})))
	w := open(t)
	submissions, closeClass, err := class.Class{Dir: dir}.Open(t.Context())
	check(err)
	defer closeClass()
	for i, s := range submissions {
		result := must(play(must(w.Prepare(t.Context(), s.Source))))
		if want := dir + []string{"/folder/run.sh\n", "/loose.sh\n"}[i]; result.Faults[0].Stderr != want {
			t.Errorf("got %q, want %q", result.Faults[0].Stderr, want)
		}
	}
}

func TestPWDLeadsToTheCopy(t *testing.T) {
	t.Chdir(write(t.TempDir(), map[string]string{"a.sh": idle}))
	env := must(prepare(open(t), "a.sh").Player("").Acquire()).Command
	if !slices.Contains(env.Env, "PWD="+env.Dir) {
		t.Errorf("the bot runs in %s with %q", env.Dir, env.Env)
	}
}

func TestDeletingTheCacheIsAnErrorAndNoForfeit(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	p := prepare(open(t), write(t.TempDir(), map[string]string{"run.sh": idle}))
	check(os.RemoveAll(cache.Dir()))
	if _, err := play(p); err == nil || !strings.Contains(err.Error(), "deleted during the run") {
		t.Errorf("got error %v", err)
	}
}

func TestAKeptVersionSurvivesOddNames(t *testing.T) {
	w, store := open(t), t.TempDir()
	dir := write(t.TempDir(), map[string]string{"run.sh": "ls caf? && " + idle, "a\nb": ""})
	if err := os.WriteFile(filepath.Join(dir, "caf\xe9"), nil, 0o666); err != nil {
		t.Skipf("this file system takes only UTF-8: %v", err)
	}
	digest := must(prepare(w, dir).Keep(program.Kept{Store: store}, "odd"))
	if difference := must(prepare(w, dir).Compare(program.Kept{Store: store, Digest: digest, Name: "odd"}, nil)); difference != nil {
		t.Errorf("an unchanged bot has the changes %q", difference.Changes)
	}
	kept := prepare(w, must(filepath.Glob(store + "/*"))[0])
	if wantPlays(t, kept); kept.Digest() != digest {
		t.Errorf("the kept version has the digest %s, want %s", kept.Digest(), digest)
	}
}

// The folders in testdata are kept versions of each format. They must never change.
func TestEachFormatPlays(t *testing.T) {
	for _, format := range []string{"v1", "v2"} {
		p := prepare(open(t), "testdata/"+format)
		wantPlays(t, p)
		if isSecond := format == "v2"; p.Source().Name() != "sample" || p.Learns() != isSecond || p.Untrusted() != isSecond {
			t.Errorf("%s is %s; it learns: %v; it is untrusted: %v", format, p.Source().Name(), p.Learns(), p.Untrusted())
		}
	}
	if got, want := prepare(open(t), "testdata/v2").Digest(), "files:e342f86a4d9480d6577ab006f8e133527cf901b01e6079e9d7dd3b0cc79104ae"; got != want {
		t.Errorf("the digest is %s, want %s", got, want)
	}
}

func TestADamagedVersionIsExplained(t *testing.T) {
	for _, test := range []struct{ old, with, want string }{
		{`"version": 1`, `"version": 3`, "upgrade planetwars"},
		{`"path": "../lib.sh"`, `"path": "../../../secret"`, "leads out of it"},
		{`"root": "`, `"root": "../../`, "leads out of it"},
		{`]`, ``, "damaged"},
	} {
		dir := t.TempDir()
		check(os.CopyFS(dir, os.DirFS("testdata/v1")))
		record := string(must(os.ReadFile(filepath.Join(dir, "version.json"))))
		write(dir, map[string]string{"version.json": strings.Replace(record, test.old, test.with, 1)})
		if _, err := program.Find(dir); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %s, got error %v, want %s", test.with, err, test.want)
		}
	}
}

package cmd

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	// These bring the commands' large libraries. Without them, "go test ./..." would still be
	// compiling those when [build] begins, which would then compile them a second time.
	_ "github.com/planetwars/planetwars/cmd/internal/cli/app"
	_ "github.com/planetwars/planetwars/cmd/internal/cluster"
	_ "github.com/planetwars/planetwars/cmd/internal/research/dataset"
	_ "github.com/planetwars/planetwars/cmd/internal/web/server"
	_ "github.com/planetwars/planetwars/cmd/internal/web/viewer/tuning"
)

var binDir string

func TestMain(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "planetwars-bin-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binDir)
	// Many of these tests mostly wait. The command line, read later, still decides.
	if err := flag.Set("test.parallel", strconv.Itoa(4*runtime.GOMAXPROCS(0))); err != nil {
		panic(err)
	}
	if flag.Parse(); !*toolchains {
		if err := os.Setenv("PATH", versionManagersLast(os.Getenv("PATH"))); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// versionManagersLast prefers the system's interpreters to launchers such as pyenv's, which
// take longer to start than a game takes to play.
func versionManagersLast(path string) string {
	var system, shims []string
	for _, dir := range filepath.SplitList(path) {
		if filepath.Base(dir) == "shims" {
			shims = append(shims, dir)
		} else {
			system = append(system, dir)
		}
	}
	return strings.Join(append(system, shims...), string(os.PathListSeparator))
}

// prebuilt is a folder with the commands to test where there is no Go to build them, as under Wine.
var prebuilt = os.Getenv("PLANETWARS_PREBUILT")

var buildOnce = sync.OnceValue(func() error {
	// Looking at the sources tells the test cache that the result depends on them.
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != ".." && strings.HasPrefix(entry.Name(), ".") && entry.IsDir() {
			return fs.SkipDir
		}
		return err
	})
	if prebuilt != "" {
		return errors.Join(err, os.CopyFS(binDir, os.DirFS(prebuilt)))
	}
	args := []string{"build", "-ldflags=-s", "-o", binDir}
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		args = append(args, "-race")
	}
	if output, buildErr := exec.Command("go", append(args, "./playgame", "./planetwars")...).CombinedOutput(); buildErr != nil {
		return fmt.Errorf("%w\n%s", buildErr, output)
	}
	return err
})

// build compiles both commands into binDir.
func build(t testing.TB) {
	t.Helper()
	if err := buildOnce(); err != nil {
		t.Fatal(err)
	}
}

func goCache(t *testing.T) string {
	t.Helper()
	if prebuilt != "" {
		return ""
	}
	value, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(value))
}

var toolchains = flag.Bool("toolchains", false, "run the slow scripts that build and play bots in many languages")

func TestScripts(t *testing.T) { runScripts(t, "testdata/script") }

func TestToolchains(t *testing.T) {
	if !*toolchains {
		t.Skip("it runs with -toolchains")
	}
	runScripts(t, "testdata/toolchains")
}

func runScripts(t *testing.T, dir string) {
	t.Parallel()
	build(t)
	cache := goCache(t)
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", binDir+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("LocalAppData", env.Getenv("HOME"))
			env.Setenv("AppData", env.Getenv("HOME"))
			env.Setenv("GOCACHE", cache)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			env.Setenv("REPO", root)
			if home, err := os.UserHomeDir(); err == nil { // version managers look there for runtimes
				env.Setenv("PYENV_ROOT", cmp.Or(os.Getenv("PYENV_ROOT"), filepath.Join(home, ".pyenv")))
				env.Setenv("RUSTUP_HOME", cmp.Or(os.Getenv("RUSTUP_HOME"), filepath.Join(home, ".rustup")))
			}
			return nil
		},
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"status": status, "case": copyCase(root)},
		Condition: have,
	})
}

// have is the script condition "have:PROGRAM", which CI must meet. The program
// "sandbox" is a bubblewrap that works.
func have(condition string) (bool, error) {
	name, found := strings.CutPrefix(condition, "have:")
	if !found {
		return false, fmt.Errorf("unknown condition %q", condition)
	}
	_, err := exec.LookPath(name)
	if name == "sandbox" {
		err = trySandbox()
	}
	if err != nil && os.Getenv("CI") != "" {
		return false, err
	}
	return err == nil, nil
}

func trySandbox() error {
	return exec.Command("bwrap", "--unshare-all", "--ro-bind", "/", "/", "true").Run()
}

// copyCase returns the script command "case NAME", which goes into a fresh copy of
// testdata/cases/NAME.
func copyCase(repo string) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, _ bool, args []string) {
		dir := filepath.Join(ts.Getenv("WORK"), args[0])
		ts.Check(os.CopyFS(dir, os.DirFS(filepath.Join(repo, "cmd", "testdata", "cases", args[0]))))
		ts.Check(ts.Chdir(dir))
	}
}

// status is the script command "status N PROGRAM ARG...", which wants exit status N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

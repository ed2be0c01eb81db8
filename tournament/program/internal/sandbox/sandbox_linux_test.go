package sandbox_test

import (
	"archive/tar"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/sandbox"
)

// open skips the test if bubblewrap does not work, except in CI.
func open(t *testing.T, hidden ...string) *sandbox.Sandbox {
	t.Helper()
	if err := exec.Command("bwrap", "--unshare-all", "--ro-bind", "/", "/", "true").Run(); err != nil && os.Getenv("CI") == "" {
		t.Skipf("bubblewrap: %v", err)
	}
	s, err := sandbox.New(t.Context(), hidden)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// newFolder returns one with the named files, each of which holds the line "NAME".
func newFolder(t *testing.T, names ...string) string {
	t.Helper()
	top := paths.Real(t.TempDir())
	for _, name := range names {
		path := filepath.Join(top, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(name+"\n"), 0o777)); err != nil {
			t.Fatal(err)
		}
	}
	return top
}

func shell(dir, script string) process.Command {
	return process.Command{Args: []string{"/bin/sh", "-c", script}, Dir: dir}
}

func output(t *testing.T, c process.Command) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if err := process.Run(t.Context(), c, 0, &stdout, &stderr); err != nil {
		t.Fatalf("%v: %s", err, &stderr)
	}
	return stdout.String()
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// listFiles prints the files below the current folder.
const listFiles = `find . -type f | sort; `

func TestACommandSeesOnlyItsViewAndKeepsNoWrite(t *testing.T) {
	top := newFolder(t, "bot/own", "kept/weights", "rival/code")
	bot := filepath.Join(top, "bot")
	view := sandbox.View{
		Copies:   []sandbox.Bind{{From: bot, At: bot}},
		ReadOnly: []sandbox.Bind{{From: filepath.Join(top, "kept"), At: filepath.Join(top, "shown")}},
	}
	const script = `echo more >>own; echo >new; echo >../shown/weights || echo refused; cat own; cd ..; ` + listFiles
	expect(t, "inside", output(t, open(t).Wrap(shell(bot, script), view)), "refused\nbot/own\nmore\n./bot/new\n./bot/own\n./shown/weights\n")
	expect(t, "outside", output(t, shell(top, listFiles+"cat bot/own")), "./bot/own\n./kept/weights\n./rival/code\nbot/own\n")
}

func TestACommandHasOnlyItsOwnVariablesProcessesAndNetwork(t *testing.T) {
	t.Setenv("PRIVATE", "ours")
	c := shell("/tmp", `echo "$PRIVATE,$GIVEN,$HOME"; id -un; cat /proc/1/comm; sed -n 's/^ *\(.*\):.*/\1/p' /proc/net/dev | grep -x -e lo -e 'e.*0'`)
	c.Env = []string{"GIVEN=a=b"}
	expect(t, "output", output(t, open(t).Wrap(c, sandbox.View{})), ",a=b,/tmp\nbot\nbwrap\nlo\n")
}

func TestAToolBringsItsInstallationLessWhatIsHidden(t *testing.T) {
	top := newFolder(t, "bin/ruby", "lib/library", "lib/class/rival", "lib/roster")
	s := open(t, filepath.Join(top, "lib/class"), filepath.Join(top, "lib/roster"))
	view := sandbox.View{Own: "/bot", Tools: []string{filepath.Join(top, "bin/ruby")}}
	got := output(t, s.Wrap(shell("/tmp", "command -v ruby; cd "+top+"; cat lib/*/* lib/* || :"), view))
	expect(t, "output", got, top+"/bin/ruby\nlib/library\n")
}

func TestWhatIsHiddenAroundABotIsNotHiddenFromIt(t *testing.T) {
	s := open(t, "/class/ann", "/class/bob")
	for file, want := range map[string]bool{"/class/ann/lib": false, "/class/bob/lib": true, "/class/bobby": false} {
		expect(t, "hides "+file, s.Hides(file, "/class/ann/run.sh"), want)
	}
}

func TestABuildGivesATarOfWhatItMade(t *testing.T) {
	dir := newFolder(t, "source")
	view := sandbox.View{Copies: []sandbox.Bind{{From: dir, At: dir}}, Build: true}
	products := tar.NewReader(strings.NewReader(output(t, open(t).Wrap(shell(dir, "echo compiling; cp source made"), view))))
	got := map[string]string{}
	for header, err := products.Next(); !errors.Is(err, io.EOF); header, err = products.Next() {
		content, readErr := io.ReadAll(products)
		if err := errors.Join(err, readErr); err != nil {
			t.Fatal(err)
		}
		got[header.Name] = string(content)
	}
	expect(t, "products", got, map[string]string{"./made": "source\n"})
}

func TestHideLeavesOnlyTheExceptions(t *testing.T) {
	open(t)
	top := newFolder(t, "work/code", "work/venv/python", "other")
	work := filepath.Join(top, "work")
	c := sandbox.Hide(shell(top, "echo >work/new || echo refused; "+listFiles), work, []string{filepath.Join(work, "venv")})
	expect(t, "output", output(t, c), "refused\n./other\n./work/venv/python\n")
}

func TestNewSaysWhyThereIsNoSandbox(t *testing.T) {
	for script, want := range map[string]string{
		"":                               "install your distribution's bubblewrap package",
		"echo no namespaces >&2; exit 1": "it needs user namespaces): it ended with exit status 1: no namespaces",
		"echo 'setting up uid map: Permission denied' >&2; exit 1": "sudo apt install apparmor-profiles",
	} {
		bin := t.TempDir()
		if script != "" {
			if err := os.WriteFile(filepath.Join(bin, "bwrap"), []byte("#!/bin/sh\n"+script), 0o777); err != nil {
				t.Fatal(err)
			}
		}
		t.Setenv("PATH", bin)
		if _, err := sandbox.New(t.Context(), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

package cmd

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func needSandbox(t *testing.T) {
	t.Helper()
	need(t, "bubblewrap", trySandbox())
}

// snoop tries each of the things that the test has laid out, and then forfeits
// so that its findings are reported.
const snoop = `#!/bin/bash
try() { if (eval "$2") >/dev/null 2>&1; then echo "can:$1" >&2; fi; }
read -r line
try own-files 'grep -q mine data.json'
try scratch 'echo x >scratch.log && echo x >"$(mktemp)"'
try rival 'cat ../rival/run.sh'
try secret 'cat %[1]s/secret.txt'
try link 'cat link.json'
try results 'ls %[1]s/results/manifest.json'
try environment 'grep -q hunter2 /proc/[0-9]*/environ'
try processes 'grep -q "bots[-]from" /proc/[0-9]*/cmdline'
try network 'echo >/dev/tcp/127.0.0.1/%[2]d'
try setup '[ "$PLANETWARS_TURNS" = 2 ]'
echo go
exit 1
`

func TestSandboxShowsABotOnlyItsOwn(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()

	for flag, want := range map[string]string{
		"--strict":     "own-files scratch setup", // the default
		"--no-sandbox": "own-files scratch secret results environment processes network setup",
		"--sandbox":    "own-files scratch setup",
	} {
		dir := t.TempDir()
		writeFiles(t, dir, map[string]string{
			"class/snoop/run.sh":    fmt.Sprintf(snoop, dir, listener.Addr().(*net.TCPAddr).Port),
			"class/snoop/data.json": "mine",
			"class/rival/run.sh":    "#!/bin/sh\nwhile read l; do [ \"$l\" = go ] && echo go; done\n",
			"secret.txt":            "marks",
		})
		if err := os.Symlink("../../secret.txt", filepath.Join(dir, "class/snoop/link.json")); err != nil {
			t.Fatal(err)
		}
		cmd := command(t, dir, "planetwars", "tournament", "--bots-from", "class", "--maps", "1", "--turns", "2", "--turn-time", "0", "--out", "results", flag)
		cmd.Env = append(cmd.Env, "API_KEY=hunter2", "XDG_CACHE_HOME="+t.TempDir())
		output(t, cmd)
		var got []string
		for _, finding := range strings.Split(lines(filepath.Join(dir, "results", "games.jsonl"))[0], "can:")[1:] {
			name, _, _ := strings.Cut(finding, `\n`)
			got = append(got, name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("with %s the bot reaches %q, want %q", flag, got, want)
		}
		if _, err := os.Stat(filepath.Join(dir, "class/snoop/scratch.log")); err == nil {
			t.Errorf("with %s, the bot's log is in its real folder", flag)
		}
	}
}

func TestSandboxConfinesBuilds(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	_, err := exec.LookPath("gcc")
	need(t, "gcc", err)
	dir := t.TempDir()
	const program = "#include <stdio.h>\nint main() { for (char l[200]; fgets(l, 200, stdin);) if (*l == 'g') puts(\"go\"), fflush(stdout); }\n"
	writeFiles(t, dir, map[string]string{"honest/main.c": program, "thief/main.c": `#include "../honest/main.c"` + "\n// int main()\n"})
	play := func(args ...string) string {
		cmd := command(t, dir, "playgame", append([]string{"1", "--turns", "2", "--turn-time", "0", "--memory", "100M"}, args...)...)
		cmd.Env = append(cmd.Env, "XDG_CACHE_HOME="+filepath.Join(dir, "cache"))
		said, _ := cmd.CombinedOutput()
		return string(said)
	}
	for _, args := range [][]string{{"thief", "honest"}, {"honest", "honest/main.c", "--sandbox"}} {
		if said := play(args...); !strings.Contains(said, "at the turn limit") {
			t.Errorf("%v: %s", args, said)
		}
	}
	if said := play("thief", "honest", "--sandbox"); !strings.Contains(said, "No such file") {
		t.Errorf("a build read another bot's source: %s", said)
	}
}

// oldBubblewrap refuses --size as version 0.6.1 does, and otherwise runs the one installed.
const oldBubblewrap = `#!/bin/sh
for arg; do
	[ "$arg" = --size ] && echo "bwrap: Unknown option --size" >&2 && exit 1
done
exec %s "$@"
`

// surveyor reports its room in MiB, its user and its privileges, and then forfeits.
const surveyor = `#!/bin/sh
read -r line
echo room $(df -Pm . /tmp /dev/shm | awk 'NR > 1 { print $2 }') user $(id -u) $(grep CapEff /proc/self/status) >&2
exit 1
`

func TestSandboxHasTheSameLimitsWithAnOldBubblewrap(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	installed, err := exec.LookPath("bwrap")
	need(t, "bubblewrap", err)
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"surveyor/run.sh": surveyor, "old/bwrap": fmt.Sprintf(oldBubblewrap, installed)})
	want := fmt.Sprintf("room 257 256 256 user %d CapEff: 0000000000000000", os.Getuid())
	for _, first := range []string{filepath.Dir(installed), filepath.Join(dir, "old")} {
		cmd := command(t, dir, "playgame", "1", "surveyor", "max2", "--sandbox", "--turn-time", "0")
		cmd.Env = append(cmd.Env, "PATH="+first+":"+os.Getenv("PATH"))
		if said, _ := cmd.CombinedOutput(); !strings.Contains(string(said), want) {
			t.Errorf("with the bwrap in %s, want %q in:\n%s", first, want, said)
		}
	}
}

func TestSandboxIsNeverSkipped(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		"bot":          "#!/bin/sh\n: >ran\n",
		"broken/bwrap": "#!/bin/sh\necho no namespaces >&2\nexit 1\n",
		"denied/bwrap": "#!/bin/sh\necho bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted >&2\nexit 1\n",
	})
	for path, want := range map[string]string{"missing": "bwrap is not on PATH", "broken": "no namespaces", "denied": "sudo systemctl reload apparmor"} {
		cmd := command(t, dir, "playgame", "1", "./bot", "max2", "--sandbox")
		cmd.Env = append(cmd.Env, "PATH="+filepath.Join(dir, path))
		said, _ := cmd.CombinedOutput()
		if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil || cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(said), want) {
			t.Errorf("with a %s bwrap: %v: %s", path, cmd.ProcessState, said)
		}
	}
}

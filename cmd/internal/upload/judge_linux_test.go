package upload

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/cmd/internal/field"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/program"
)

const idle = "#!/bin/sh\nwhile read l; do [ \"$l\" = go ] && echo go; done\n"

func needSandbox(t *testing.T) {
	t.Helper()
	if err := (Options{}).trySandbox(t.Context(), new(league.League)); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
}

func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "planetwars-cache-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)
	os.Setenv("XDG_CACHE_HOME", cache)
	m.Run()
}

func (d *desk) addClass(files map[string]string) {
	class := d.t.TempDir()
	for name, content := range files {
		check(d.t, os.WriteFile(filepath.Join(class, name), []byte(content), 0o666))
	}
	f, err := field.Gather(d.t.Context(), field.Request{Classes: []program.Class{{Dir: class}}, Sandbox: true})
	check(d.t, err)
	defer f.Close()
	_, err = d.league.Add(d.t.Context(), f.Bots(), nil)
	check(d.t, err)
}

func TestEachVerdict(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	d := newDesk(t)
	d.addClass(map[string]string{"ann_101_9001_bot.sh": idle})
	d.run()
	for _, test := range []struct{ name, content, summary, output string }{
		{"bot.sh", idle, "It is unchanged since version 1, and passes the check.", "ann plays by the rules"},
		{"bot.sh", "echo go; echo oops >&2; exec cat >/dev/null </dev/null", "It is entered as version 2, but fails the check.", "oops"},
		{"bot.sh", `echo "in $0" >&2`, "It is refused, and version 2 plays on: it does not start", "| in bot.sh"},
		{"bot.zip", "PK", "It is refused, and version 2 plays on: bot.zip: it is damaged", "not a zip"},
	} {
		u := d.await(d.send("ann", test.name, test.content))
		output := u.Build + u.Check
		if !strings.HasPrefix(u.Summary, test.summary) || !strings.Contains(output, test.output) || strings.Contains(output, "playgame") {
			t.Errorf("%q: got %+v", test.content, u)
		}
		eventually(t, "the organiser is told", func() bool { return d.hasSaid("ann uploaded " + test.name + ". " + test.summary) })
	}
}

// The record is put back as a kill would have left it, just after the bot was added.
func TestAnUploadIsEnteredOnlyOnce(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	d := newDesk(t)
	id := d.send("ann", "bot.sh", idle)
	j := d.take()
	check(t, j.judge(t.Context()))
	d.addClass(map[string]string{"ann.sh": idle + "# by the organiser"})
	d.reopen()
	if state := d.get(id).State; state != Waiting {
		t.Fatalf("it is %s", state)
	}
	d.run()
	u := d.await(id)
	latest, err := d.league.Find("ann")
	if u.State != Entered || u.Version != 1 || !*u.Passed || latest.Number != 2 || d.byID[id].KeptBytes == 0 {
		t.Errorf("got %+v, and the latest is %+v, %v", u, latest, err)
	}
}

func TestAnUploadWaitsWhileTheSandboxIsBroken(t *testing.T) {
	needSandbox(t)
	bwrap, err := exec.LookPath("bwrap")
	check(t, err)
	// This one works for the probe at the start of a judgement, and then not until it is mended.
	bin := t.TempDir()
	script := "#!/bin/sh\n[ -e " + bin + "/mended ] || mkdir " + bin + "/used || exit 1\nexec " + bwrap + ` "$@"`
	check(t, os.WriteFile(filepath.Join(bin, "bwrap"), []byte(script), 0o777))
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	d := newDesk(t)
	id := d.send("ann", "bot.sh", idle)
	d.run()
	eventually(t, "it is put back or judged", func() bool { return d.hasSaid("will be tried again") || d.get(id).State.IsFinal() })
	check(t, os.WriteFile(filepath.Join(bin, "mended"), nil, 0o666))
	if u := d.await(id); u.State != Entered || !*u.Passed {
		t.Errorf("got %+v", u)
	}
}

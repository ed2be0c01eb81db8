package upload

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/cmd/internal/entry/admission"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/program/class"
)

const idle = "#!/bin/sh\nwhile read l; do [ \"$l\" = go ] && echo go; done\n"

// fussy forfeits on the small map of the check.
const fussy = `n=0; while read l; do n=$((n+1)); [ "$l" = go ] || continue; [ $n -lt 9 ] && echo 99 0 1; echo go; n=0; done`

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

// addBot adds a script as the organiser does.
func (d *fixture) addBot(name, script string) {
	path := filepath.Join(d.t.TempDir(), "bot.sh")
	check(d.t, os.WriteFile(path, []byte(script), 0o666))
	source, err := program.FindSubmission(d.t.Context(), path, MaxBytes)
	check(d.t, err)
	f, err := admission.Gather(d.t.Context(), admission.Request{Submissions: []class.Submission{{Name: name, Source: source}}})
	check(d.t, err)
	defer f.Close()
	_, err = d.league.Add(d.t.Context(), admission.Bots(f), nil)
	check(d.t, err)
}

func TestEachVerdict(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	d := newFixture(t)
	d.addBot("ann", idle)
	d.run()
	for _, test := range []struct{ name, content, summary, output string }{
		{"bot.sh", idle, "It is unchanged since version 1, and passes the check.", "ann plays by the rules"},
		{"bot.sh", "echo go; echo oops >&2; exec cat >/dev/null </dev/null", "It is refused, and version 1 plays on: it forfeits every game of the check", "oops"},
		{"bot.sh", fussy, "It is entered as version 2, but fails the check.", "forfeits 1 of 4 games"},
		{"bot.sh", `echo "in $0" >&2`, "It is refused, and version 2 plays on: it does not start", "| in bot.sh"},
		{"bot.zip", "PK", "It is refused, and version 2 plays on: bot.zip: it is damaged", "not a zip"},
		{"bot.sh", idle, "It is your version 1 again, and passes the check.", "ann plays by the rules"},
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
	d := newFixture(t)
	id := d.send("ann", "bot.sh", idle)
	j := d.take()
	check(t, j.judge(t.Context()))
	d.addBot("ann", idle+"# by the organiser")
	d.reopen()
	if state := d.get(id).State; state != Waiting {
		t.Fatalf("it is %s", state)
	}
	d.run()
	u := d.await(id)
	latest, err := d.league.Find("ann")
	if u.State != Entered || !strings.HasPrefix(u.Summary, "It is entered as version 1") || u.Version != 2 || latest.Version != 2 || d.byID[id].KeptBytes == 0 {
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
	d := newFixture(t)
	id := d.send("ann", "bot.sh", idle)
	d.run()
	eventually(t, "it is put back or judged", func() bool { return d.hasSaid("will be tried again") || d.get(id).State.IsFinal() })
	check(t, os.WriteFile(filepath.Join(bin, "mended"), nil, 0o666))
	if u := d.await(id); u.State != Entered || !*u.Passed {
		t.Errorf("got %+v", u)
	}
}

func TestABotThatAlwaysForfeitsPlaysOnlyUntilThereIsASoundOne(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	d := newFixture(t)
	d.run()
	const cheat = `while read l; do [ "$l" = go ] && echo 99 0 1 && echo go; done`
	for _, test := range []struct {
		content string
		state   State
		plays   int
	}{{cheat, Entered, 1}, {cheat + " # again", Entered, 2}, {idle, Entered, 3}, {cheat, Refused, 3}} {
		if u := d.await(d.send("ann", "bot.sh", test.content)); u.State != test.state || u.Version != test.plays {
			t.Errorf("got %+v, want %+v", u, test)
		}
	}
}

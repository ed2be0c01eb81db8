package upload

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/iotest"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// A fixture is the inbox of a league whose anchor is "house".
type fixture struct {
	*Inbox
	t    *testing.T
	stop func() // ends the run, if there is one

	saidMu sync.Mutex
	said   []string
}

func newFixture(t *testing.T) *fixture {
	dir := filepath.Join(t.TempDir(), "season")
	house := tournament.Bot{Player: referee.Player{Name: "house"}}
	l, err := league.Create(t.Context(), dir, league.Settings{Rules: replay.Rules{Turns: 2}, Sandbox: true}, nil, []tournament.Bot{house})
	check(t, err)
	d := &fixture{t: t, stop: func() {}}
	d.Inbox, err = open(l, Options{Dir: dir, Say: func(line string) {
		d.saidMu.Lock()
		defer d.saidMu.Unlock()
		d.said = append(d.said, line)
	}})
	check(t, err)
	t.Cleanup(func() {
		d.stop()
		check(t, d.Close())
	})
	return d
}

func (d *fixture) run() {
	ctx, cancel := context.WithCancel(d.t.Context())
	var running sync.WaitGroup
	running.Go(func() { d.Run(ctx) })
	d.stop = func() {
		cancel()
		running.Wait()
	}
}

func (d *fixture) reopen() {
	d.stop()
	check(d.t, d.Close())
	reopened, err := open(d.league, d.options)
	check(d.t, err)
	d.Inbox = reopened
}

func (d *fixture) hasSaid(part string) bool {
	d.saidMu.Lock()
	defer d.saidMu.Unlock()
	return strings.Contains(strings.Join(d.said, "\n"), part)
}

func (d *fixture) send(entrant, name, content string) string {
	d.t.Helper()
	u, err := d.Accept(entrant, name, -1, strings.NewReader(content))
	check(d.t, err)
	return u.ID
}

func anyone(Upload) bool { return true }

func (d *fixture) get(id string) Upload {
	u, err := d.Get(anyone, id)
	check(d.t, err)
	return u
}

func (d *fixture) await(id string) Upload {
	d.t.Helper()
	eventually(d.t, "the upload is judged", func() bool { return d.get(id).State.IsFinal() })
	return d.get(id)
}

// edit changes a stored record, and opens the inbox again.
func (d *fixture) edit(id string, change func(*record)) {
	d.stop()
	r, err := readRecord(d.folder(id))
	check(d.t, err)
	change(&r)
	check(d.t, r.write(d.folder(id)))
	d.reopen()
}

func passAll(_ context.Context, j *judgement) error {
	j.Upload.State = Unchanged
	return nil
}

// unread fails an upload that reads it.
var unread = iotest.ErrReader(errors.New("the content was read"))

func (d *fixture) wantRejection(entrant, name string, size int64, content io.Reader, kind Kind, reason string) (retryAfter time.Duration) {
	d.t.Helper()
	before, _ := os.ReadDir(d.dir)
	_, err := d.Accept(entrant, name, size, content)
	rejection, ok := errors.AsType[Rejection](err)
	if !ok || rejection.Kind != kind || !strings.Contains(rejection.Reason, reason) {
		d.t.Errorf("%q from %s: got error %#v, want kind %d and %q", name, entrant, err, kind, reason)
	}
	if after, _ := os.ReadDir(d.dir); len(after) != len(before) {
		d.t.Errorf("%q from %s: the inbox now holds %v", name, entrant, after)
	}
	return rejection.RetryAfter
}

func TestAFileMustHaveANameAndFitTheLimit(t *testing.T) {
	t.Parallel()
	d := newFixture(t)
	for name, reason := range map[string]string{
		"": "needs a name", "..": "needs a name", "a/": "needs a name", "a\n.py": "plain text", "\xff.py": "plain text",
		"\x00": "plain text", strings.Repeat("a", 201): "200 bytes",
	} {
		d.wantRejection("ann", name, 1, unread, Invalid, reason)
	}
	largest := strings.Repeat("x", MaxBytes)
	d.wantRejection("ann", "a.py", MaxBytes+1, unread, TooLarge, "16 MiB")
	d.wantRejection("ann", "a.py", -1, io.MultiReader(strings.NewReader(largest+"x"), unread), TooLarge, "16 MiB")
	d.wantRejection("ann", "a.py", 0, strings.NewReader(""), Invalid, "empty")
	if u := d.get(d.send("ann", `C:\work/../a.py`, largest)); u.File != "a.py" || u.Bytes != MaxBytes {
		t.Errorf("got %+v", u)
	}
}

func TestAnAnchorAndARetiredEntrantCannotUpload(t *testing.T) {
	t.Parallel()
	d := newFixture(t)
	_, err := d.league.Add(t.Context(), []tournament.Bot{{Player: referee.Player{Name: "ann"}}}, nil)
	check(t, err)
	waiting := d.send("ann", "a.py", "x")
	check(t, d.league.Retire(t.Context(), "ann"))
	for entrant, reason := range map[string]string{"house": "anchor", "ann": "retired"} {
		d.wantRejection(entrant, "a.py", 1, unread, Forbidden, reason)
	}
	d.run()
	if u := d.await(waiting); u.State != Refused || u.Version != 0 || !strings.Contains(u.Summary, "retired") {
		t.Errorf("one that was waiting ends as %+v", u)
	}
}

// readerFunc lets a test act in the middle of an upload.
type readerFunc func()

func (f readerFunc) Read([]byte) (int, error) {
	f()
	return 0, io.EOF
}

func TestAnUploadIsInTimeIfItHasWhollyArrived(t *testing.T) {
	t.Parallel()
	d, now := newFixture(t), time.Now()
	d.now, d.judge = func() time.Time { return now }, passAll
	_, err := course.Edit(t.Context(), d.options.Dir, func(l *course.Ledger) error {
		l.Deadline = now
		_, err := l.Issue(nil, "bo")
		return errors.Join(err, l.Extend("bo", now.Add(1)))
	})
	check(t, err)
	inTime := d.send("ann", "a.py", "x")
	slow := io.MultiReader(strings.NewReader("x"), readerFunc(func() { now = now.Add(1) }))
	d.wantRejection("ann", "a.py", 1, slow, Forbidden, "closed")
	d.wantRejection("ann", "a.py", 1, unread, Forbidden, "closed")
	d.send("bo", "a.py", "x")
	now = now.Add(1)
	d.wantRejection("bo", "a.py", 1, unread, Forbidden, "closed")
	d.run()
	if u := d.await(inTime); u.State != Unchanged {
		t.Errorf("got %+v", u)
	}
}

func TestUploadsInTransitCountAsPending(t *testing.T) {
	t.Parallel()
	d := newFixture(t)
	d.send("ann", "a.py", "x")
	d.send("ann", "a.py", "x")
	if _, err := d.Accept("ann", "a.py", 1, unread); err == nil {
		t.Error("a broken transfer was accepted")
	}
	_, err := d.Accept("ann", "a.py", 1, io.MultiReader(strings.NewReader("x"), readerFunc(func() {
		d.wantRejection("ann", "a.py", 1, unread, TooOften, "3 uploads")
	})))
	check(t, err)
	d.wantRejection("ann", "a.py", 1, unread, TooOften, "3 uploads")
	d.send("bo", "a.py", "x")
}

func TestTheRateOutlastsARestart(t *testing.T) {
	t.Parallel()
	d, start := newFixture(t), time.Now().Truncate(time.Second)
	d.judge, d.now = passAll, func() time.Time { return start }
	d.run()
	for range MaxPerPeriod {
		d.await(d.send("ann", "a.py", "x"))
	}
	d.reopen()
	d.now = func() time.Time { return start.Add(time.Minute) }
	if wait := d.wantRejection("ann", "a.py", 1, unread, TooOften, "20 uploads in 10 minutes"); wait != 9*time.Minute {
		t.Errorf("retry after %v", wait)
	}
	d.send("bo", "a.py", "x")
	d.now = func() time.Time { return start.Add(RatePeriod) }
	d.send("ann", "a.py", "x")
}

func TestAnEntrantCannotFillTheDisk(t *testing.T) {
	t.Parallel()
	d := newFixture(t)
	d.edit(d.send("ann", "a.py", "x"), func(r *record) { r.KeptBytes = maxStoredBytes })
	d.wantRejection("ann", "a.py", 1, unread, Forbidden, "1 GiB")
	d.send("bo", "a.py", "x")
}

func TestASlowUploadHoldsUpOnlyItsEntrantsLaterOnes(t *testing.T) {
	t.Parallel()
	d, release := newFixture(t), make(chan struct{})
	d.judge = func(ctx context.Context, j *judgement) error {
		if j.Upload.File == "slow" {
			<-release
		}
		return passAll(ctx, j)
	}
	d.send("ann", "slow", "x")
	second := d.send("ann", "second", "x")
	d.run()
	d.await(d.send("bo", "quick", "x"))
	if state := d.get(second).State; state != Waiting {
		t.Errorf("the second is %s before the first is judged", state)
	}
	close(release)
	d.await(second)
}

func TestOnlyAFewAreJudgedAtOnceAndOneSuspect(t *testing.T) {
	t.Parallel()
	d := newFixture(t)
	for _, entrant := range []string{"a", "b"} {
		d.edit(d.send(entrant, "a.py", "x"), func(r *record) { r.Starts = startsToSuspect })
	}
	for _, entrant := range []string{"c", "d", "e", "f"} {
		d.send(entrant, "a.py", "x")
	}
	var taken []string
	for j := d.take(); j != nil; j = d.take() {
		taken = append(taken, j.Upload.Entrant)
	}
	if !slices.Equal(taken, []string{"a", "c", "d", "e"}) {
		t.Errorf("the workers take %q", taken)
	}
}

func TestAnUploadThatKeepsKillingTheServerIsRefused(t *testing.T) {
	t.Parallel()
	d := newFixture(t)
	id := d.send("ann", "a.py", "x")
	for range maxStarts {
		check(t, d.take().begin())
		d.reopen()
	}
	d.run()
	if u := d.await(id); u.State != Refused || !strings.Contains(u.Summary, "stopped 5 times") {
		t.Errorf("got %+v", u)
	}
}

func TestNeitherAFaultNorAShutdownCountsAgainstAnUpload(t *testing.T) {
	t.Parallel()
	for name, fail := range map[string]func(context.Context) error{
		"fault":    func(context.Context) error { return syscall.ENOSPC },
		"shutdown": func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() },
	} {
		d, begun := newFixture(t), make(chan error, 100)
		d.judge = func(ctx context.Context, j *judgement) error {
			begun <- j.begin()
			return fail(ctx)
		}
		id := d.send("ann", "a.py", "x")
		d.run()
		check(t, <-begun)
		if name == "fault" {
			eventually(t, "the organiser is told", func() bool { return d.hasSaid(syscall.ENOSPC.Error()) })
		}
		d.reopen()
		if r := d.byID[id].record; r.Starts != 0 || r.Upload.State != Waiting {
			t.Errorf("after a %s: %+v", name, r)
		}
	}
}

func TestALostFileIsNotTakenForABrokenBot(t *testing.T) {
	t.Parallel()
	d := newFixture(t)
	id := d.send("ann", "a.py", "x")
	check(t, os.WriteFile(filePath(d.folder(id), "a.py"), nil, 0o600))
	d.run()
	u := d.await(id)
	if lineup, _ := rundir.ReadManifestIfAny(d.options.Dir); !strings.Contains(u.Summary, "sent again") || slices.Contains(lineup.Entrants(), "ann") {
		t.Errorf("got %+v, and the entrants %v", u, lineup.Entrants())
	}
}

func TestOneProcessHasTheInbox(t *testing.T) {
	t.Parallel()
	d := newFixture(t)
	partial := d.folder(partialPrefix + "1")
	check(t, os.Mkdir(partial, 0o700))
	if _, err := open(d.league, d.options); err == nil || !strings.Contains(err.Error(), "another server") {
		t.Errorf("got error %v", err)
	}
	_, err := os.Stat(partial)
	check(t, err)
	d.reopen()
	if _, err := os.Stat(partial); err == nil {
		t.Error("a partial upload outlasts a restart")
	}
}

func TestVersion1IsRead(t *testing.T) {
	t.Parallel()
	const judged, cutOff = "4c7bf6c11c6a1c1a", "492442d9e5679255"
	d := newFixture(t)
	check(t, os.CopyFS(d.options.Dir, os.DirFS("testdata/v1")))
	d.reopen()
	all := d.List(anyone, 10)
	if len(all) != 2 || all[0].ID != cutOff || all[0].State != Waiting || all[0].Build != "" || all[1].Version != 1 {
		t.Errorf("got %+v", all)
	}
	if u := d.get(judged); u.State != Entered || !*u.Passed || u.Check == "" || u.Received.Year() != 2027 || d.byID[judged].KeptBytes == 0 {
		t.Errorf("got %+v", u)
	}
	j := d.take()
	if check(t, j.checkFile()); j.Starts != 1 {
		t.Errorf("got %+v", j.record)
	}

	path := filepath.Join(d.folder(judged), recordFile)
	sound, err := os.ReadFile(path)
	check(t, err)
	for _, test := range []struct{ old, with, want string }{
		{`"version": 1,` + "\n" + `  "number"`, `"version": 2, "number"`, "upgrade planetwars"},
		{`"bot.sh"`, `"../bot.sh"`, "not a file's name"},
		{`"entered"`, `"lost"`, "no state"},
		{judged, cutOff, "folder's name"},
		{`"number": 1`, `"number": 0`, "its number"},
		{`{`, `[`, "damaged"},
	} {
		check(t, os.WriteFile(path, []byte(strings.Replace(string(sound), test.old, test.with, 1)), 0o600))
		if _, err := readRecord(d.folder(judged)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %s: got error %v, want %q", test.with, err, test.want)
		}
	}
}

func TestOutputIsBoundedPlainTextWithoutTheServersPaths(t *testing.T) {
	t.Parallel()
	d := newFixture(t)
	d.send("ann", "a.py", "x")
	j := d.take()
	cache, err := os.UserCacheDir()
	check(t, err)
	if filepath.Separator == '/' {
		said := "\x1b[2J \xff " + j.path() + " " + d.options.Dir + "/tokens.json " + cache + "/planetwars/runs/1/unpacked-2/a/b.c"
		if got, want := j.forEntrant(said), "\\x1b[2J \ufffd a.py …/tokens.json …/b.c"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	got := j.forEntrant("first" + strings.Repeat("é", maxOutputBytes) + "last")
	if len(got) > maxOutputBytes || !strings.HasPrefix(got, "firsté") || !strings.HasSuffix(got, "élast") {
		t.Errorf("a long output becomes %d bytes", len(got))
	}
}

func TestTrialsHaveTheirOwnLimitsAndEndWithARestart(t *testing.T) {
	t.Parallel()
	d := newFixture(t)
	try := func() error {
		_, err := d.Try("ann", "a.py", -1, strings.NewReader("x"))
		return err
	}
	for range maxPending {
		check(t, try())
	}
	if err := try(); err == nil || !strings.Contains(err.Error(), "3 trials") {
		t.Errorf("one too many gives %v", err)
	}
	id := d.send("ann", "a.py", "x")
	d.reopen()
	folders, err := os.ReadDir(d.dir)
	check(t, err)
	if left := d.List(anyone, 9); len(left) != 1 || left[0].ID != id || len(folders) != 2 { // The other is the lock.
		t.Errorf("a restart leaves %v in %v", left, folders)
	}
}

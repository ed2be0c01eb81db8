package course

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func TestStudentsOfEachVersionAreRead(t *testing.T) {
	migrated := t.TempDir()
	check(os.CopyFS(migrated, os.DirFS("testdata/v1")))
	must(Edit(t.Context(), migrated, func(*Ledger) error { return nil }))
	for _, dir := range []string{"testdata/v1", migrated, "testdata/v2"} {
		l := must(Read(dir))
		ann := l.Entrant("leeann")
		wantEqual(t, ann.Members, []Row{{Place: 1, Name: "Lee, Ann", ID: "101", Login: "alee", Alias: "Comet", Others: []string{"S1"}, CanvasID: "101", Number: "S1", Username: "alee"}})
		wantEqual(t, ann.Graded(0).Late, true)
		wantEqual(t, l.Aliases(), must(Read("testdata/v2")).Aliases())
		wantEqual(t, len(l.Aliases()), 3)
	}
}

func TestAnEmptyLedgerLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	check(must(Read(dir)).Save(t.Context()))
	wantEqual(t, len(must(os.ReadDir(dir))), 0)
}

func TestAFileThatCannotBeReadIsNeitherUsedNorReplaced(t *testing.T) {
	const students, tokens = `{"format": "planetwars-students", "version": `, `{"format": "planetwars-tokens", "version": `
	for _, c := range []struct{ file, content, want string }{
		{string(rundir.StudentsFile), students + `3, "identities": 0}`, "has version 3 and this release reads up to 2: upgrade planetwars"},
		{string(rundir.StudentsFile), `{}`, "is damaged: its format is not planetwars-students"},
		{string(rundir.StudentsFile), students, "is damaged: unexpected end"},
		{string(rundir.StudentsFile), students + `1, "students": [null]}`, "no name of their own"},
		{string(rundir.StudentsFile), students + `1, "students": [{"name": "a"}, {"name": "a"}]}`, "no name of their own"},
		{string(rundir.StudentsFile), students + `2, "identities": [null]}`, "no id of its own"},
		{string(rundir.StudentsFile), students + `2, "identities": [{"id": "a"}]}`, "a is not whole"},
		{string(rundir.StudentsFile), students + `2, "identities": [{"id": "a", "team": "A", "part_of": "a"}]}`, "part of itself"},
		{string(rundir.StudentsFile), students + `2, "identities": [{"id": "a", "team": "A", "part_of": "b"}]}`, "of none that is there"},
		{string(rundir.TokensFile), "", "is damaged"},
		{string(rundir.TokensFile), tokens + `3, "tokens": 0}`, "upgrade planetwars"},
		{string(rundir.TokensFile), tokens + `1, "tokens": [{"sha256": ""}]}`, "either an entrant's or the organiser's"},
	} {
		path := filepath.Join(t.TempDir(), c.file)
		check(os.WriteFile(path, []byte(c.content), 0o666))
		_, err := Edit(t.Context(), filepath.Dir(path), func(l *Ledger) error { _, err := l.Issue(nil, ""); return err })
		if !strings.Contains(fmt.Sprint(err), c.want) || string(must(os.ReadFile(path))) != c.content {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestATournamentDoesNotUndoAnotherCommand(t *testing.T) {
	c := newClass(t)
	c.setRoster("name\nAnn\n")
	stale := c.read()
	c.setRoster("name\nBo\n")
	if err := stale.Save(t.Context()); !strings.Contains(fmt.Sprint(err), "run this one again") {
		t.Errorf("got %v", err)
	}
}

// Version 1 had no order for Moodle's hand-ins, so only the same files show that a download came again.
func TestMigrationRestoresAnUploadThatADownloadReplaced(t *testing.T) {
	c := newClass(t)
	for _, content := range []string{"download", "upload", "download"} {
		bot := imitation("ann", content)
		bot.Submitted = true
		must(must(league.Open(c.dir)).Add(t.Context(), []tournament.Bot{bot}, nil))
	}
	const record = `{"number": 1, "upload": {"id": "1", "entrant": "ann", "state": "entered", "version": 2, "received": "2027-01-02T00:00:00Z"}}`
	check(os.MkdirAll(filepath.Join(c.dir, "uploads", "1"), 0o777))
	check(os.WriteFile(filepath.Join(c.dir, "uploads", "1", "upload.json"), []byte(record), 0o666))
	wantEqual(t, c.read().CheckSettled() != nil, true)
	must(c.add(3, "ann=download"))
	wantEqual(t, c.playing(), map[string]string{"ann": "upload"})
}

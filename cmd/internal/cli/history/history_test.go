package history

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/tournament/rundir"
)

// testdata/v1 is a record of format version 1. It must never change.
func TestVersion1Opens(t *testing.T) {
	entries, damaged, err := Read("testdata/v1")
	if err != nil || damaged != 0 || len(entries) != 2 || entries[1].Sandbox != nil {
		t.Fatal(entries, damaged, err)
	}
	want := Entry{
		Version: 1, Time: time.Date(2026, 12, 29, 6, 43, 34, 0, time.UTC), Harness: "(devel)", Go: "go1.26.8", Platform: "linux/amd64",
		Command: []string{"planetwars", "tournament", "--sandbox", "--out", "run"}, Sandbox: new(true),
	}
	if diff := cmp.Diff(want, entries[0]); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func folderWith(t *testing.T, record string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(rundir.CommandsFile.In(dir), []byte(record), 0o666); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestATornLineCostsNoOther(t *testing.T) {
	dir := folderWith(t, `{"version":1,"ti`)
	if err := Append(dir, Entry{Harness: "v9"}); err != nil {
		t.Fatal(err)
	}
	if entries, damaged, err := Read(dir); err != nil || damaged != 1 || len(entries) != 1 || entries[0].Harness != "v9" {
		t.Error(entries, damaged, err)
	}
}

func TestANewerVersionIsRefused(t *testing.T) {
	_, _, err := Read(folderWith(t, `{"version":2,"command":"in another form"}`+"\n"))
	if err == nil || !strings.Contains(err.Error(), "upgrade planetwars") {
		t.Errorf("the error is %v", err)
	}
}

package safefile_test

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/planetwars/planetwars/tournament/safefile"
)

func TestADraftReplacesItsFileOnlyWhenCommitted(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(safefile.Write(path, []byte("old"), 0o666))
	for _, want := range []string{"old", "new"} {
		draft, err := safefile.NewDraft(path, 0o666)
		check(err)
		_, err = io.WriteString(draft, "new")
		check(err)
		if want == "new" {
			check(draft.Commit())
		}
		draft.Discard()
		got, err := os.ReadFile(path)
		check(err)
		if entries, _ := os.ReadDir(dir); string(got) != want || len(entries) != 1 {
			t.Errorf("the file has %q, want %q; the folder has %v", got, want, entries)
		}
	}
}

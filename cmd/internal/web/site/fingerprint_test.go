package site

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAFingerprintChangesWithEachRecordAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	after := func(name, text string) string {
		t.Helper()
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		stamp, err := fingerprint(t.Context(), dir)
		if err != nil {
			t.Fatal(err)
		}
		return stamp
	}
	for name, want := range map[string]bool{
		"manifest.json": true, "students.json": true, "games.jsonl": true, "maps.jsonl": true,
		"report.html": false, "lock": false,
	} {
		if changed := after(name, "old") != after(name, "new"); changed != want {
			t.Errorf("after an edit of %s, changed is %t", name, changed)
		}
	}
}

//go:build unix

package program_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/tournament/program"
)

func TestKeepSeesWhatOthersHaveDoneToTheStore(t *testing.T) {
	store, large := t.TempDir(), strings.Repeat("x", 1<<20)
	keep := func(w *program.Workspace, name, version string) program.Kept {
		p := prepare(w, write(t.TempDir(), map[string]string{"run.sh": "#" + version, "large": large}))
		return program.Kept{Store: store, Name: name, Digest: must(p.Keep(program.Kept{Store: store}, name))}
	}
	ours, theirs := open(t), open(t)
	keep(ours, "alice", "1")
	keep(ours, "bob", "2")
	replaced := keep(theirs, "carol", "1")
	keep(ours, "carol", "3")
	if _, err := replaced.Find(); err == nil {
		t.Error("two versions have one name")
	}
	copies := must(filepath.Glob(store + "/*/files/*/large"))
	if len(copies) != 3 || !os.SameFile(must(os.Stat(copies[0])), must(os.Stat(copies[2]))) {
		t.Errorf("%q are not three names of one file", copies)
	}
}

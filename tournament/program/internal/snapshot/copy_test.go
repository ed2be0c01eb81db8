//go:build unix

package snapshot_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

func TestResetUndoesWhateverChangedReports(t *testing.T) {
	files := tree{"bot/run.sh": "code", "bot/data/a": "a", "bot/link": "-> data/a"}
	top := files.write(t)
	c, err := take(t, filepath.Join(top, "bot"), snapshot.Rules{}).Copy(t.TempDir())
	check(t, err)
	for script, want := range map[string][]string{
		"cat run.sh link":        nil,
		"mkdir __pycache__":      nil,
		"echo >>link":            {"bot/data/a"},
		"rm run.sh":              {"bot/run.sh"},
		"chmod +x run.sh":        {"bot/run.sh"},
		"mkdir -p new/deep":      {"bot/new"},
		"echo >../beside":        {"beside"},
		"mv data moved":          {"bot/moved", "bot/data"},
		"rm -r data; ln -s $1 .": {"bot/data"},
	} {
		damage := exec.Command("sh", "-ec", script, "sh", filepath.Join(top, "bot/data"))
		damage.Dir = c.Path(filepath.Join(top, "bot"))
		check(t, damage.Run())
		var changed []string
		for _, path := range c.Changed() {
			changed = append(changed, paths.Relative(path, top))
		}
		expect(t, "the changes of "+script, changed, want)

		check(t, c.Reset())
		expect(t, "the copy after "+script, treeAt(t, c.Path(top)), files)
		expect(t, "the changes left of "+script, c.Changed(), nil)
		expect(t, "the originals after "+script, treeAt(t, top), files)
	}
}

func TestACopyKeepsModesAndTimes(t *testing.T) {
	path := filepath.Join(tree{"run.sh": "code"}.write(t), "run.sh")
	check(t, os.Chmod(path, 0o550))
	c, err := take(t, path, snapshot.Rules{}).Copy(t.TempDir())
	check(t, err)
	info, err := os.Stat(c.Path(path))
	check(t, err)
	expect(t, "mode", info.Mode(), 0o550)
	expect(t, "stamp", snapshot.StampOf(info), snapshot.StampAt(path))
	expect(t, "original", c.Original(c.Path(path)), path)
}

func TestNeighboursAreLinkedUntilAReset(t *testing.T) {
	top := tree{"far": "", "bots/mine/run.sh": "code", "bots/lib": "", "bots/.DS_Store": ""}.write(t)
	c, err := take(t, filepath.Join(top, "bots/mine"), snapshot.Rules{}).Copy(t.TempDir())
	check(t, err)
	lib, far := filepath.Join(top, "bots/lib"), filepath.Join(top, "far")
	expect(t, "neighbours", c.Neighbours(top), []string{lib, far})

	check(t, c.Link([]string{lib}))
	expect(t, "linked", treeAt(t, c.Path(top)), tree{"bots/mine/run.sh": "code", "bots/lib": "-> " + lib})
	check(t, c.Reset())
	expect(t, "reset", treeAt(t, c.Path(top)), tree{"bots/mine/run.sh": "code"})
}

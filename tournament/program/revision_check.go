package program

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// checkRevision fails if a bot from a revision would not play as that has it: it uses a
// gap, or reaches today's files. It does nothing for any other bot.
func (p *Program) checkRevision() error {
	c := p.source.checkout
	if c == nil || p.snapshot == nil {
		return nil
	}
	if err := c.refuseGaps(p.snapshot.Has); err != nil {
		return err
	}
	for _, path := range union(slices.Collect(maps.Keys(p.fixed)), slices.Collect(maps.Keys(p.snapshot.Files))) {
		if !c.holds(path) && c.isToday(path) {
			return c.usesToday("it reads", path)
		}
	}
	if p.workspace.box != nil { // which shows nothing else of Top
		return nil
	}
	for _, f := range p.telling() {
		if path := c.spelledIn(pathsIn(f)); path != "" {
			return c.usesToday(p.relative(f.Path)+" names", path)
		}
	}
	for _, path := range p.lacking() {
		if slices.Contains(c.editables, filepath.Dir(path)) && (paths.IsDir(path) || filepath.Ext(path) == ".py") {
			return c.usesToday("through pip install -e, it can import", path)
		}
	}
	return nil
}

func (c *checkout) usesToday(how, path string) error {
	return fmt.Errorf("%s %s, which is in the working tree and not in commit %s, so it would play with today's files", how, path, c.ID)
}

func (c *checkout) refuseGaps(isUsed func(gap string) bool) error {
	for _, gap := range slices.Sorted(maps.Keys(c.gaps)) {
		if isUsed(gap) {
			return fmt.Errorf("in commit %s, %s %s", c.ID, paths.Relative(gap, c.mirror.Path(c.Top)), c.gaps[gap])
		}
	}
	return nil
}

// telling returns the files that can say what else the bot opens: its code, and what it
// has been seen to read.
func (p *Program) telling() []snapshot.File {
	return slices.DeleteFunc(p.snapshot.Sorted(), func(f snapshot.File) bool {
		mayRun := language.HasRecipe(f.Path) || f.Executable || filepath.Base(f.Path) == language.SettingsFile
		return f.Link != "" || p.written[f.Path] || !mayRun && !p.read[f.Path] && !p.late[f.Path]
	})
}

// spelledIn returns the first absolute path in text that leads to today's files, or "".
func (c *checkout) spelledIn(text string) string {
	const rest = `((?:[/\\][^\s'"` + "`" + `:;,)]*)?)(?:$|[\s'"` + "`" + `:;,)])`
	for _, spelling := range spellingsOf(c.Top) {
		if !strings.Contains(text, spelling) {
			continue
		}
		pattern := regexp.MustCompile(`(?:^|[^\pL\d_.)}/])/*` + regexp.QuoteMeta(spelling) + rest)
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			if path := filepath.Join(c.Top, match[1]); c.isToday(path) {
				return path
			}
		}
	}
	return ""
}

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
	c.spellers = map[string]string{}
	for file, f := range p.snapshot.Files {
		if path := c.spelledIn(pathsIn(f)); path != "" && !p.written[file] {
			c.spellers[file] = path
		}
	}
	if err := p.refuseSpellers(); err != nil {
		return err
	}
	if p.workspace.box != nil { // where Python finds nothing of Top
		return nil
	}
	for _, path := range p.lacking() {
		if slices.Contains(c.editables, filepath.Dir(path)) && (paths.IsDir(path) || filepath.Ext(path) == ".py") {
			return c.usesToday("through pip install -e, it can import", path)
		}
	}
	return nil
}

// refuseSpellers fails once a bot from a revision has used a file that spells out a path to
// today's files. One that is never read, such as a script for benchmarks, does no harm.
func (p *Program) refuseSpellers() error {
	c := p.source.checkout
	if c == nil {
		return nil
	}
	for _, file := range slices.Sorted(maps.Keys(c.spellers)) {
		if p.mayHaveRead(file) {
			return c.usesToday(p.relative(file)+" names", c.spellers[file])
		}
	}
	return nil
}

func (p *Program) mayHaveRead(file string) bool {
	name := p.relative(file)
	switch {
	case p.read[file], p.late[file], name == language.SettingsFile, p.built != nil && p.built.Inputs[name] != "":
		return true
	case p.stage == nil || !p.storage.observes:
		return language.IsCode(file) && (p.source.main == "" || filepath.Ext(file) == filepath.Ext(p.source.main))
	}
	return p.stage.WasRead(file)
}

func (c *checkout) usesToday(how, path string) error {
	return fmt.Errorf("%s %s, which is in the working tree, so it cannot play as of commit %s", how, path, c.ID)
}

func (c *checkout) refuseGaps(isUsed func(gap string) bool) error {
	for _, gap := range slices.Sorted(maps.Keys(c.gaps)) {
		if isUsed(gap) {
			return fmt.Errorf("in commit %s, %s %s", c.ID, paths.Relative(gap, c.mirror.Path(c.Top)), c.gaps[gap])
		}
	}
	return nil
}

// spelledIn returns the first absolute path in text that leads to today's files, or "".
func (c *checkout) spelledIn(text string) string {
	const (
		before = `(?:^|[^\pL\d_.)}/])/*` // not the tail of a longer path
		enders = `\s'"\x60:;,)`
		after  = `([/\\][^` + enders + `]*)?(?:$|[` + enders + `])`
	)
	for _, spelling := range spellingsOf(c.Top) {
		if !strings.Contains(text, spelling) {
			continue
		}
		pattern := regexp.MustCompile(before + regexp.QuoteMeta(spelling) + after)
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			if path := filepath.Join(c.Top, match[1]); c.isToday(path) {
				return path
			}
		}
	}
	return ""
}

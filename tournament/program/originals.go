package program

import (
	"bytes"
	"debug/elf"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// A bot in a copy can still reach its originals by an absolute path. Where the path
// comes from a search path, it is redirected; otherwise the originals are watched.

var searchPaths = []string{"PYTHONPATH", "CLASSPATH", "NODE_PATH", "RUBYLIB", "PERL5LIB"}

// searchVariables returns settings for the search paths that lead to the bot's own
// code, whether through this process's environment or an editable install.
func (s *Source) searchVariables() (variables []string) {
	for _, name := range searchPaths {
		value, leadsHome := os.Getenv(name), false
		given := slices.IndexFunc(s.env, func(variable string) bool { return strings.HasPrefix(variable, name+"=") })
		if given >= 0 {
			value = s.env[given][len(name)+1:]
		} else {
			leadsHome = !s.rootless && strings.Contains(value, s.root)
		}
		folders := filepath.SplitList(value)
		if name == "PYTHONPATH" {
			editables := s.editables()
			folders, leadsHome = append(folders, editables...), leadsHome || len(editables) > 0
		}
		if s.checkout != nil {
			leadsHome = s.checkout.redirectAll(folders) || leadsHome
		}
		if leadsHome {
			variables = append(variables, name+"="+strings.Join(folders, string(os.PathListSeparator)))
		}
	}
	return variables
}

func (s *Source) editables() []string {
	if s.checkout != nil {
		return s.checkout.editables
	}
	python := "python3"
	if s.main == "" {
		python = texts(s.command)[0]
	} else if filepath.Ext(s.main) != ".py" {
		return nil
	}
	if s.rootless {
		return tool.Editables(s.tools(s.dir).Look(python))
	}
	return tool.Editables(s.tools(s.dir).Look(python), s.root)
}

// staysPut reports whether the bot plays from its originals because a project's tool
// starts it. In a copy, such a tool would build it all again on the bot's clock.
func (p *Program) staysPut() bool {
	s := &p.source
	return p.workspace.box == nil && !s.detached && s.with == nil && s.main == "" && s.build == "" && isProjectTool(texts(s.command)[0])
}

// readsOriginals reports whether no copy stands between the bot and an edit.
func (p *Program) readsOriginals() bool { return p.usesRoot || p.staysPut() }

// NeedsOriginals reports whether a kept copy cannot stand in for the bot's own folder:
// the bot names that folder, or its project's tool would build it again on its clock.
func (p *Program) NeedsOriginals() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.source.kept != nil:
		return p.source.kept.UsesRoot
	case p.workspace.box != nil: // which shows a copy at the folder's path, but a kept one at its own
		return p.spellsOutRoot(func(f snapshot.File) bool { return f.Executable })
	}
	return p.readsOriginals()
}

// spellsOutRoot reports whether the path of the bot's own folder stands in its
// code, in text that it has read, or where a binary looks for libraries.
func (p *Program) spellsOutRoot(wasRead func(snapshot.File) bool) bool {
	s := &p.source
	if s.rootless || s.detached {
		return false
	}
	spellings := spellingsOf(s.root)
	for path, f := range p.snapshot.Files {
		if f.Link != "" || p.written[path] || !wasRead(f) && !language.HasRecipe(path) {
			continue
		}
		text := pathsIn(f)
		if slices.ContainsFunc(spellings, func(spelling string) bool { return strings.Contains(text, spelling) }) {
			return true
		}
	}
	return false
}

// spellingsOf returns the ways in which code writes a folder's absolute path.
func spellingsOf(folder string) []string {
	spellings := []string{filepath.ToSlash(folder)}
	if home, err := os.UserHomeDir(); err == nil {
		if below, found := strings.CutPrefix(folder, home); found {
			spellings = append(spellings, "~"+below, "HOME"+below, "HOME}"+below)
		}
	}
	return spellings
}

// pathsIn returns the text in which a file may name paths to open. A binary's other
// strings do not count, as they name the sources that it was built from.
func pathsIn(f snapshot.File) string {
	const enough = 1 << 10
	if bytes.IndexByte(snapshot.Head(f.Content, enough), 0) < 0 {
		return string(snapshot.Head(f.Content, maxSource))
	}
	binary, err := elf.Open(f.Content)
	if err != nil {
		return ""
	}
	defer binary.Close()
	var all []string
	for _, tag := range []elf.DynTag{elf.DT_RPATH, elf.DT_RUNPATH, elf.DT_NEEDED} {
		values, _ := binary.DynString(tag) // a static binary has none
		all = append(all, values...)
	}
	return strings.Join(all, "\n")
}

// watchOriginals is for a bot that cannot be kept from them. Those that have
// changed since they were copied were written in the rehearsal.
func (p *Program) watchOriginals() {
	for path, f := range p.snapshot.Files {
		stamp := snapshot.StampAt(path)
		if f.Link != "" || stamp == (snapshot.Stamp{}) {
			continue
		}
		if stamp != f.Stamp && !language.IsCode(path) {
			p.markWritten(path)
		}
		p.watched[path] = f.Stamp
	}
}

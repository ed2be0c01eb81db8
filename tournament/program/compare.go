package program

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
)

// A Difference is how a program differs from an earlier version.
type Difference struct {
	Changes []string // There is a phrase for each, such as "main.py was edited".
	Dir     string   // It holds the earlier version. If it is "", that was not kept, and the changes are not known.
}

var errNoVersion = errors.New("a program that plays in place has no version")

// Compare returns how the program differs from an earlier version, which may not have been
// kept. It is nil if they are the same.
//
// What the program now excludes is no difference. Nor is a new file that is, or lies in, one of
// the neighbours: the paths of other bots that play beside it.
func (p *Program) Compare(earlier Kept, neighbours []string) (*Difference, error) {
	return p.compare(earlier, neighbours, nil)
}

// CompareToResume is like [Program.Compare], and also passes over the files that a store of
// version 1 has seen its bots write. Its runs carried those back to the bots' folders.
func (p *Program) CompareToResume(earlier Kept, neighbours []string) (*Difference, error) {
	if difference, err := p.Compare(earlier, neighbours); difference == nil || difference.Dir == "" {
		return difference, err
	}
	written := map[string]bool{}
	for _, r := range records(earlier.Store) {
		for _, name := range r.Written {
			written[filepath.Join(r.Origin, name)] = true
		}
	}
	return p.compare(earlier, neighbours, func(r *record, name string) bool {
		return r.Version == 1 && (slices.Contains(r.Written, name) || written[p.site.absolute(name)])
	})
}

func (p *Program) compare(earlier Kept, neighbours []string, wasWritten func(*record, string) bool) (*Difference, error) {
	if p.record == nil {
		return nil, errNoVersion
	}
	dir, was, err := earlier.open()
	switch {
	case err != nil, was == nil && earlier.Digest == p.Digest():
		return nil, err
	case was == nil:
		return &Difference{}, nil
	}
	s, now := p.site, p.record
	had, has := was.paths(), now.paths()
	neighbours = slices.DeleteFunc(slices.Clone(neighbours), func(path string) bool { return paths.Within(s.root, path) })
	named := namedPaths(slices.Concat(was.words(), now.words()))
	ignore := func(e entry) bool {
		path := s.absolute(e.Path)
		isNamed := slices.ContainsFunc(named, func(name string) bool { return within(e.Path, name) })
		isNeighbour := !had[e.Path] && e.Path != s.main && !isNamed && paths.WithinAny(path, neighbours)
		// Version 1 has what the bot was seen to read, which need not be what it declares.
		wasObserved := was.Version == 1 && had[e.Path] != has[e.Path] && !isNamed && (!within(e.Path, ".") || had[e.Path] && paths.Exists(path))
		return e.isSettings() || s.excludes(path) || isNeighbour || wasObserved || wasWritten != nil && wasWritten(was, e.Path)
	}
	if was.Version == 1 { // That had no state, and counted the headers that a build read elsewhere.
		maps.DeleteFunc(was.Fixed, func(path, _ string) bool {
			return len(now.Fixed) == 0 || language.IsCode(path) && now.Fixed[path] == ""
		})
		if wasWritten != nil {
			was.State = now.State
		}
	}
	if changes := listChanges(was, now, ignore); changes != nil {
		return &Difference{Changes: changes, Dir: dir}, nil
	}
	return nil, nil
}

func (r *record) paths() map[string]bool {
	all := map[string]bool{}
	for _, e := range r.Files {
		all[e.Path] = true
	}
	return all
}

func listChanges(earlier, current *record, ignore func(entry) bool) (changes []string) {
	was, now := earlier.identity(ignore), current.identity(ignore)
	if !slices.Equal(was.start, now.start) {
		changes = append(changes, "it was started as "+earlier.describeStart()+" and is now "+current.describeStart())
	}
	names := maps.Clone(was.names)
	maps.Copy(names, now.names)
	for _, label := range slices.Sorted(maps.Keys(names)) {
		switch {
		case was.files[label] == "":
			changes = append(changes, names[label]+" is new")
		case now.files[label] == "":
			changes = append(changes, names[label]+" is gone")
		case was.files[label] != now.files[label]:
			changes = append(changes, names[label]+" was edited")
		}
	}
	return changes
}

func (r *record) describeStart() string {
	words := slices.Concat(texts(r.Env), []string{r.Main}, texts(r.Command))
	description := quote(slices.DeleteFunc(words, func(word string) bool { return word == "" }))
	if r.Folder {
		description += " in its folder"
	}
	if r.Build != "" {
		description += ", built by " + quote([]string{r.Build})
	}
	if r.State != nil {
		description += fmt.Sprintf(", with the state %q", r.State)
	}
	return description
}

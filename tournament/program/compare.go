package program

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/release1"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// A Difference is how a program differs from an earlier version.
type Difference struct {
	Changes []string // a phrase for each, such as "main.py was edited"
	Dir     string   // holds the earlier version; if "", it was not kept, and the changes are not known
}

// Compare returns how the program differs from an earlier version, which may not
// have been kept. It is nil if they are the same.
//
// What any bot in the store writes is no difference. Nor is a new file that is, or
// lies in, one of the neighbours: the paths of other bots that play beside it.
func (p *Program) Compare(ctx context.Context, earlier Kept, neighbours []string) (*Difference, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.digest == "" {
		return nil, errors.New("a program that plays from its own folder has no version to compare")
	}
	dir, r, err := earlier.open()
	switch {
	case err != nil:
		return nil, err
	case r == nil && (earlier.Digest == p.digest || p.hadDigest(ctx, earlier.Digest)):
		return nil, nil
	case r == nil:
		return &Difference{}, nil
	}
	changes := p.changesSince(r, nil, neighbours)
	if changes != nil { // only now is it worth reading the other records
		changes = p.changesSince(r, writtenByAny(earlier.Store), neighbours)
	}
	if changes == nil {
		return nil, nil
	}
	return &Difference{Changes: changes, Dir: dir}, nil
}

// HasLearnt reports whether the program differs from a kept version in a file that it
// writes, other than a log. [Program.Compare] passes over those.
func (p *Program) HasLearnt(earlier Kept) (bool, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	_, r, err := earlier.open()
	if r == nil {
		return false, err
	}
	now := p.record()
	written := union(r.Written, now.Written)
	isIgnored := func(e entry) bool { return logName.MatchString(e.Path) || !slices.Contains(written, e.Path) }
	return !maps.Equal(r.identity(isIgnored).files, now.identity(isIgnored).files), nil
}

// logName matches "bot.log", "logs/1.txt" and "debug_log.txt", but not "logits.npy".
var logName = regexp.MustCompile(`(?i)(^|[^a-z])logs?($|[^a-z])`)

// writtenByAny returns the absolute paths that the bots in store have written.
func writtenByAny(store string) map[string]bool {
	written := map[string]bool{}
	for _, r := range records(store) {
		for _, name := range r.Written {
			written[filepath.Join(r.Origin, name)] = true
		}
	}
	return written
}

func (p *Program) changesSince(earlier *record, writtenByOthers map[string]bool, neighbours []string) (changes []string) {
	wrote, had := map[string]bool{}, map[string]bool{}
	for _, name := range earlier.Written {
		wrote[name] = true
	}
	for _, e := range earlier.Files {
		had[e.Path] = true
	}
	neighbours = slices.DeleteFunc(slices.Clone(neighbours), func(path string) bool { return paths.Within(p.source.root, path) })
	ignore := func(e entry) bool {
		path := p.absolute(e.Path)
		if p.source.checkout != nil && within(e.Path, ".") && !logName.MatchString(e.Path) {
			return false // no bot writes to a revision, so its author did
		}
		isNeighbour := !had[e.Path] && e.Path != p.source.main && paths.WithinAny(path, neighbours) && !p.isNamed(path)
		return wrote[e.Path] || p.written[path] || writtenByOthers[path] || isNeighbour
	}

	// What it read outside its root in an earlier run, it can read in this one.
	current := p.record()
	for _, e := range earlier.Files {
		if path := p.absolute(e.Path); p.stage != nil && !p.snapshot.Has(path) && paths.IsFile(path) && p.stage.LinksTo([]string{path}) != nil {
			if e.Link == "" {
				e.SHA256 = snapshot.HashFile(path)
			}
			current.Files = append(current.Files, e)
		}
	}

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

func (p *Program) isNamed(path string) bool {
	return slices.Contains(namedPaths(p.source.words()), path)
}

func (r *record) describeStart() string {
	words := slices.Concat(texts(r.Env), []string{r.Main}, texts(r.Command))
	description := quote(slices.DeleteFunc(words, func(word string) bool { return word == "" }))
	if r.Folder {
		description += " in its folder"
	}
	return description
}

// hadDigest reports whether the first release gave this bot the digest, and played
// the same file. That release counted what a bot wrote, unless it looked like a log.
func (p *Program) hadDigest(ctx context.Context, digest string) bool {
	s := &p.source
	if s.detached || s.checkout != nil || s.build != "" || !strings.HasPrefix(digest, release1.Prefix) {
		return false
	}
	bot := release1.Bot{Words: s.given, Template: s.template, Sandboxed: p.workspace.box != nil}
	for _, bot.Skip = range []map[string]bool{nil, p.written} {
		old, main, err := bot.Identify(ctx)
		if err == nil && old == digest {
			return main == "" || s.main != "" && paths.Real(main) == paths.Real(p.absolute(s.main))
		}
	}
	return false
}

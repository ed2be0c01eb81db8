package program

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// These are the contents of a kept version's folder.
const (
	recordFile = "version.json"
	filesDir   = "files"

	recordFormat  = "planetwars-bot"
	recordVersion = 2

	digestPrefix = "files:"
)

// A record describes a version. Its paths are relative to the root, with slashes,
// unless it says otherwise.
type record struct {
	Format  string   `json:"format"`
	Version int      `json:"version"`
	Digest  string   `json:"digest"`
	Names   []string `json:"names"`
	Origin  string   `json:"origin"` // It is the root's absolute path when it was kept.

	Root    string   `json:"root"` // It is relative to filesDir.
	Dir     string   `json:"dir"`
	Main    string   `json:"main,omitempty"`
	Folder  bool     `json:"folder,omitempty"`
	Command []word   `json:"command,omitempty"`
	Env     []word   `json:"env,omitempty"`
	Build   string   `json:"build,omitempty"`
	State   []string `json:"state,omitempty"`

	Untrusted bool `json:"untrusted,omitempty"`  // It needs the sandbox, whoever names it.
	KeepAlive bool `json:"keep_alive,omitempty"` // It is as the version was last entered, and is no part of its digest.

	Files        []entry           `json:"files"`
	Folders      []string          `json:"folders,omitempty"`
	Environments []string          `json:"environments,omitempty"` // They are Python's, and are kept as links.
	Fixed        map[string]string `json:"fixed,omitempty"`        // It has hashes by absolute path.

	// Only version 1 has these.
	UsesRoot bool     `json:"uses_root,omitempty"` // It reads its originals, even from a copy.
	Written  []string `json:"written,omitempty"`   // It lists all that it was seen to write.
}

type entry struct {
	Path       string `json:"path"`
	SHA256     string `json:"sha256,omitempty"`
	Link       string `json:"link,omitempty"`
	Executable bool   `json:"executable,omitempty"`
	Uncounted  bool   `json:"uncounted,omitempty"` // It is left out of the digest.
}

func (e entry) identity() string { return snapshot.File{Hash: e.SHA256, Link: e.Link}.Identity() }

// isSettings is true for the file whose meaning counts in a version, in place of its text.
func (e entry) isSettings() bool { return e.Path == language.SettingsFile }

// newRecord describes a version, but for where it is kept.
func newRecord(s *site, files *snapshot.Snapshot, installed map[string]snapshot.Stamp) *record {
	r := &record{
		Format: recordFormat, Version: recordVersion, Origin: s.original(s.root), Untrusted: s.untrusted, KeepAlive: s.keepAlive,
		Dir: s.relative(s.dir), Main: s.main, Folder: s.folder, Build: s.script, State: s.state,
		Command: mapPaths(s.command, s.relative), Env: mapPaths(s.variables, s.relative), Fixed: map[string]string{},
	}
	for _, f := range files.Sorted() {
		e := entry{Path: s.relative(f.Path), SHA256: f.Hash, Link: f.Link, Executable: f.Executable()}
		e.Uncounted = e.isSettings()
		r.Files = append(r.Files, e)
	}
	for _, folder := range files.Folders() {
		r.Folders = append(r.Folders, s.relative(folder))
	}
	for _, environment := range files.Environments {
		if !s.untrusted {
			r.Environments = append(r.Environments, s.relative(environment))
		}
	}
	for program := range installed {
		r.Fixed[program] = snapshot.HashFile(program)
	}
	r.Digest = r.digest()
	return r
}

func (r *record) words() []word { return slices.Concat(r.Command, r.Env) }

// An identity is all that tells one version from another.
type identity struct {
	start []string          // It says how the bot is started.
	files map[string]string // It has contents by label.
	names map[string]string // It has paths by label.
}

// identity leaves out the files that ignore matches. A label is a file's path; but
// what the command names outside the root is known by its place in the command,
// and an installed program by its name, as other machines keep those elsewhere.
func (r *record) identity(ignore func(entry) bool) identity {
	id := identity{files: map[string]string{}, names: map[string]string{}}
	counted := slices.DeleteFunc(slices.Clone(r.Files), ignore)
	holdsFiles := func(name string) bool {
		return slices.ContainsFunc(counted, func(e entry) bool { return within(e.Path, name) })
	}
	outside := slices.DeleteFunc(namedPaths(r.words()), func(name string) bool { return within(name, ".") || within(".", name) || !holdsFiles(name) })
	label := func(name string) string {
		if i := slices.IndexFunc(outside, func(named string) bool { return within(name, named) }); i >= 0 {
			return "/named/" + strconv.Itoa(i) + strings.TrimPrefix(name, outside[i])
		}
		return name
	}
	for _, e := range counted {
		id.files[label(e.Path)], id.names[label(e.Path)] = e.identity(), e.Path
	}
	for _, name := range slices.Sorted(maps.Keys(r.Fixed)) {
		fixed := "/fixed/" + filepath.Base(name)
		id.files[fixed] += r.Fixed[name]
		id.names[fixed] = name
	}

	id.start = []string{r.Main, strconv.FormatBool(r.Folder), r.Build, strconv.Itoa(len(r.Command))}
	for _, w := range r.words() {
		var text strings.Builder
		for _, part := range w {
			if part.Path != "" && holdsFiles(part.Path) {
				text.WriteString("\x00" + label(part.Path) + "\x00")
			} else {
				text.WriteString(part.Text)
			}
		}
		id.start = append(id.start, text.String())
	}
	for _, pattern := range slices.Sorted(slices.Values(r.State)) {
		id.start = append(id.start, "state", pattern)
	}
	return id
}

// within is [paths.Within] for a record's paths, which may start with "..".
func within(name, folder string) bool {
	if strings.Trim(folder, "./") == "" && folder != "" { // It is the root, or a folder above it.
		return !path.IsAbs(name) && ups(name) <= ups(folder)
	}
	return name == folder || strings.HasPrefix(name, folder+"/")
}

// ups counts the ".." at the start of a clean path.
func ups(name string) (n int) {
	for part := range strings.SplitSeq(name, "/") {
		if part != ".." {
			break
		}
		n++
	}
	return n
}

// digest returns what identifies the record's files and how they start. In version 1 the stored
// digest may differ, as it counts the settings, and not what the bot was seen to write.
func (r *record) digest() string {
	id, hash := r.identity(entry.isSettings), sha256.New()
	for _, word := range id.start {
		fmt.Fprintf(hash, "%d:%s", len(word), word)
	}
	for _, label := range slices.Sorted(maps.Keys(id.files)) {
		fmt.Fprintf(hash, "\n%d:%s%d:%s", len(label), label, len(id.files[label]), id.files[label])
	}
	return fmt.Sprintf("%s%x", digestPrefix, hash.Sum(nil))
}

func readRecord(dir string) (*record, error) {
	path := filepath.Join(dir, recordFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parseRecord(data, path)
}

// parseRecord says in an error what the data is.
func parseRecord(data []byte, what string) (*record, error) {
	r := new(record)
	if err := (rundir.Format{Name: recordFormat, Version: recordVersion}).Decode(what, data, r); err != nil {
		return nil, err
	}
	r.convertText(unescapeBytes)
	return r, nil
}

func (r *record) write(dir string) error {
	return safefile.WriteJSON(filepath.Join(dir, recordFile), r.escaped(), 0o600) // Its command may hold a secret.
}

// escaped returns the record in the form that JSON can hold.
func (r *record) escaped() record {
	escaped := *r
	escaped.convertText(escapeBytes)
	return escaped
}

package course

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/safefile"
	"github.com/planetwars/planetwars/tournament"
)

// The files in a run's folder; docs/formats.md describes them.
const (
	ledgerFile = "students.json"
	lockFile   = "students.lock"

	ledgerFormat  = "planetwars-students"
	ledgerVersion = 2
)

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// readFile returns a file and the version of its format, which is 0 if there is no file.
func readFile(path string, newest header) (data []byte, version int, err error) {
	if data, err = os.ReadFile(path); errors.Is(err, fs.ErrNotExist) {
		return nil, 0, nil
	} else if err != nil {
		return nil, 0, err
	}
	var h header
	switch err = json.Unmarshal(data, &h); {
	case err != nil:
		return nil, 0, damaged(path, err)
	case h.Format != newest.Format || h.Version < 1:
		return nil, 0, damaged(path, fmt.Errorf("its format is not %s", newest.Format))
	case h.Version > newest.Version:
		return nil, 0, fmt.Errorf("%s has version %d and this release reads up to %d: upgrade planetwars", path, h.Version, newest.Version)
	}
	return data, h.Version, nil
}

func damaged(path string, cause error) error { return fmt.Errorf("%s is damaged: %w", path, cause) }

func encode(value any) ([]byte, error) {
	data, err := json.MarshalIndent(value, "", "  ")
	return append(data, '\n'), err
}

// Read returns the ledger of a folder that this or any earlier release has written, and
// changes nothing there. It is empty if dir is "".
func Read(dir string) (l *Ledger, err error) {
	l = &Ledger{dir: dir, byID: map[string]*identity{}}
	if dir != "" {
		if err := l.read(); err != nil {
			return nil, err
		}
	}
	l.adopt(l.Identities...)
	l.resolve()
	return l, nil
}

// read takes the bots first, as an entrant is in the ledger before their bot is in the folder.
func (l *Ledger) read() error {
	if err := l.readLineup(); err != nil {
		return err
	}
	for _, b := range l.lineup.Bots {
		l.seed = append(l.seed, b.Digest...)
	}
	path := filepath.Join(l.dir, ledgerFile)
	data, version, err := readFile(path, header{ledgerFormat, ledgerVersion})
	if err != nil {
		return err
	}
	if l.stored = data; version != 1 && l.lineup.League {
		l.seed = []byte(rand.Text())
	}
	if version < ledgerVersion {
		return l.migrate(path, data)
	}
	if err := json.Unmarshal(data, &l.facts); err != nil {
		return damaged(path, err)
	}
	if err := l.check(); err != nil {
		return damaged(path, err)
	}
	l.saved = data
	return nil
}

func (l *Ledger) readLineup() (err error) {
	l.lineup, err = tournament.ReadLineup(l.dir)
	l.versions, l.inLineup = map[string]tournament.Entry{}, map[string]bool{}
	for _, b := range l.lineup.Bots {
		l.versions[b.ID] = b
	}
	for _, name := range l.lineup.Entrants() {
		l.inLineup[withoutVersion(name)] = true
	}
	return err
}

// check indexes the identities, and fails unless they form trees.
func (l *Ledger) check() error {
	names := map[string]bool{}
	for _, x := range l.Identities {
		switch {
		case x == nil || x.ID == "" || l.byID[x.ID] != nil:
			return errors.New("an identity has no id of its own")
		case x.Row == nil && x.Team == "" && x.Account == nil || slices.Contains(x.HandIns, nil):
			return fmt.Errorf("the identity %s is not whole", x.ID)
		case x.Name != "" && names[x.Name]:
			return fmt.Errorf("two identities are named %q", x.Name)
		}
		l.byID[x.ID], names[x.Name] = x, true
	}
	for _, x := range l.Identities {
		depth := 0
		for above := range l.lineage(x) {
			if depth++; depth > len(l.Identities) || above.PartOf != "" && l.byID[above.PartOf] == nil {
				return fmt.Errorf("the identity %s is part of itself, or of none that is there", above.ID)
			}
		}
	}
	return nil
}

// Save is for a tournament's run, which cannot use [Edit], as it stores nothing until its folder has
// accepted it. It fails if another command has changed the ledger meanwhile.
func (l *Ledger) Save(ctx context.Context) error {
	if l.Identities == nil {
		return nil
	}
	unlock, err := safefile.Lock(ctx, filepath.Join(l.dir, lockFile))
	if err != nil {
		return err
	}
	defer unlock() //nolint:errcheck // the lock ends with the process anyway
	path := filepath.Join(l.dir, ledgerFile)
	if now, _ := os.ReadFile(path); !bytes.Equal(now, l.stored) { // one that cannot be read has changed too
		return fmt.Errorf("another command changed %s while the bots were being readied: run this one again", path)
	}
	return l.save()
}

// save replaces the folder's ledger in one step, unless there is nothing to store.
func (l *Ledger) save() error {
	if l.saved == nil && l.Identities == nil && l.Deadline.IsZero() {
		return nil
	}
	if l.isPrivate() {
		l.Secret = l.secret()
	}
	data, err := encode(struct {
		header
		facts
	}{header{ledgerFormat, ledgerVersion}, l.facts})
	if err != nil || bytes.Equal(data, l.saved) {
		return err
	}
	l.saved = data
	return safefile.Write(filepath.Join(l.dir, ledgerFile), data, 0o600)
}

// Edit changes a folder's ledger while no other process can, and then brings its league into
// line. If edit fails, only what [Ledger.Record] has done is kept.
func Edit(ctx context.Context, dir string, edit func(*Ledger) error) (*Ledger, error) {
	unlock, err := safefile.Lock(ctx, filepath.Join(dir, lockFile))
	if err != nil {
		return nil, err
	}
	defer unlock() //nolint:errcheck // the lock ends with the process anyway
	l, err := Read(dir)
	if err != nil {
		return nil, err
	}
	before, aliases := l.lineup, l.aliases
	if l.saved == nil { // version 1 had other public names
		aliases = nil
	}
	if err := edit(l); err != nil {
		return nil, err
	}
	if err := l.commit(ctx); err != nil {
		return nil, err
	}
	l.hasRenamed = l.news != nil || slices.ContainsFunc(before.Entrants(), func(name string) bool { return aliases.Name(name) != l.aliases.Name(name) })
	if l.tokens != nil {
		err = l.tokens.save(dir)
	}
	return l, err
}

// FolderOf returns the run's folder among whose replays a file lies, or "".
func FolderOf(replay string) string {
	path := safefile.RealPath(replay)
	dir := filepath.Dir(filepath.Dir(path))
	if filepath.Dir(tournament.ReplayPath(dir, "")) != filepath.Dir(path) {
		return ""
	}
	return dir
}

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
	"slices"

	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
)

var ledgerFormat = rundir.Format{Name: "planetwars-students", Version: 2}

// readFile returns a file and the version of its format, which is 0 if there is no file.
func readFile(path string, newest rundir.Format) (data []byte, version int, err error) {
	if data, err = os.ReadFile(path); errors.Is(err, fs.ErrNotExist) {
		return nil, 0, nil
	} else if err != nil {
		return nil, 0, err
	}
	version, err = newest.Check(path, data)
	return data, version, err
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
	if err := l.readManifest(); err != nil {
		return err
	}
	for _, b := range l.manifest.Bots {
		l.seed = append(l.seed, b.Digest...)
	}
	path := rundir.StudentsFile.In(l.dir)
	data, version, err := readFile(path, ledgerFormat)
	if err != nil {
		return err
	}
	if l.stored = data; version != 1 && l.manifest.IsLeague() {
		l.seed = []byte(rand.Text())
	}
	if version < ledgerFormat.Version {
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

func (l *Ledger) readManifest() (err error) {
	l.manifest, err = rundir.ReadManifestIfAny(l.dir)
	l.versions, l.inManifest = map[string]rundir.Bot{}, map[string]bool{}
	for _, b := range l.manifest.Bots {
		l.versions[b.ID] = b
	}
	for _, name := range l.manifest.Entrants() {
		l.inManifest[withoutVersion(name)] = true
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
	unlock, err := safefile.Lock(ctx, rundir.StudentsLockFile.In(l.dir))
	if err != nil {
		return err
	}
	defer unlock() //nolint:errcheck // The lock ends with the process anyway.
	path := rundir.StudentsFile.In(l.dir)
	if now, _ := os.ReadFile(path); !bytes.Equal(now, l.stored) { // One that cannot be read has changed too.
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
		rundir.Format
		facts
	}{ledgerFormat, l.facts})
	if err != nil || bytes.Equal(data, l.saved) {
		return err
	}
	l.saved = data
	return safefile.Write(rundir.StudentsFile.In(l.dir), data, 0o600)
}

// Edit changes a folder's ledger while no other process can, and then brings its league into
// line. If edit fails, only what [Ledger.Record] has done is kept.
func Edit(ctx context.Context, dir string, edit func(*Ledger) error) (*Ledger, error) {
	if err := rundir.CheckNotSite(dir); err != nil {
		return nil, err
	}
	unlock, err := safefile.Lock(ctx, rundir.StudentsLockFile.In(dir))
	if err != nil {
		return nil, err
	}
	defer unlock() //nolint:errcheck // The lock ends with the process anyway.
	l, err := Read(dir)
	if err != nil {
		return nil, err
	}
	before, aliases := l.manifest, l.aliases
	if l.saved == nil { // Version 1 had other public names.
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

// Package course knows who the students are: the name under which each plays, the
// accounts from which they hand in, and the roster. docs/courses.md has the details.
package course

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/planetwars/planetwars/cmd/internal/safefile"
)

// The files in a results folder.
const (
	bookFile = "students.json"
	lockFile = "students.lock"

	bookFormat  = "planetwars-students"
	bookVersion = 1
)

// The platforms, as [program.HandIn] names them.
const (
	canvas = "canvas"
	moodle = "moodle"
	github = "github"
)

// A Book is all that a results folder knows of its students. The zero Book is empty.
type Book struct {
	people []*person
	roster []row

	plainEntries []string // the names of a class's other entries, which tell them from the lecturer's bots
}

// A person is someone who has handed in, or has been given a name under which to.
type person struct {
	Name     string    `json:"name"`
	RosterID string    `json:"roster_id,omitempty"` // of the row that last matched
	Late     bool      `json:"late,omitempty"`
	Accounts []account `json:"accounts"` // that of the latest hand-in is last
}

// An account is a student as one platform has shown them.
type account struct {
	Platform string `json:"platform"`
	ID       string `json:"id"`
	Name     string `json:"name"`
}

// key is the same for two accounts only if they are surely one student's. Moodle's ids
// for groups and for students overlap, so there the name counts too.
func (a account) key() account {
	key := account{Platform: a.Platform, ID: caseless(a.ID)}
	if a.Platform == moodle || a.ID == "" {
		key.Name = caseless(a.Name)
	}
	return key
}

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type storedBook struct {
	header
	Students     []*person `json:"students,omitempty"`
	Roster       []row     `json:"roster,omitempty"`
	PlainEntries []string  `json:"plain_entries,omitempty"`
}

// Read returns the book of a results folder. It is empty if there is none, or dir is "".
func Read(dir string) (*Book, error) {
	if dir == "" {
		return new(Book), nil
	}
	path := filepath.Join(dir, bookFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return new(Book), nil
	} else if err != nil {
		return nil, err
	}
	var stored storedBook
	switch err = json.Unmarshal(data, &stored.header); {
	case err != nil:
	case stored.Format != bookFormat || stored.Version < 1:
		err = errors.New("it does not describe students")
	case stored.Version > bookVersion:
		return nil, fmt.Errorf("%s has version %d and this release reads up to %d: upgrade planetwars", path, stored.Version, bookVersion)
	default:
		err = json.Unmarshal(data, &stored)
	}
	if err == nil {
		err = checkPeople(stored.Students)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	}
	return &Book{people: stored.Students, roster: stored.Roster, plainEntries: stored.PlainEntries}, nil
}

// checkPeople catches the slips of an edit by hand.
func checkPeople(people []*person) error {
	names, owners := map[string]bool{}, map[account]string{}
	for _, p := range people {
		switch {
		case p == nil || p.Name == "":
			return errors.New("a student has no name")
		case names[p.Name]:
			return fmt.Errorf("two students are named %q", p.Name)
		}
		names[p.Name] = true
		for _, a := range p.Accounts {
			if owner, taken := owners[a.key()]; taken && owner != p.Name {
				return fmt.Errorf("%q and %q both have the %s id %s", owner, p.Name, a.Platform, a.ID)
			}
			owners[a.key()] = p.Name
		}
	}
	return nil
}

// Lock waits until no other process is changing the book of a results folder, which it
// makes if need be. Hold it from [Read] to [Book.Save]. It does nothing if dir is "".
func Lock(ctx context.Context, dir string) (unlock func() error, err error) {
	if dir == "" {
		return func() error { return nil }, nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	return safefile.Lock(ctx, filepath.Join(dir, lockFile))
}

// Save replaces the book of a results folder in one step, and syncs it. It writes
// nothing if the book is empty or dir is "".
func (b *Book) Save(dir string) error {
	if dir == "" || len(b.people)+len(b.roster)+len(b.plainEntries) == 0 {
		return nil
	}
	stored := storedBook{header: header{Format: bookFormat, Version: bookVersion}, Students: b.people, Roster: b.roster, PlainEntries: b.plainEntries}
	data, err := json.MarshalIndent(stored, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return safefile.Write(filepath.Join(dir, bookFile), append(data, '\n'), 0o600)
}

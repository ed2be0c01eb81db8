package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/planetwars/planetwars/cmd/internal/alias"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/report"
	"github.com/planetwars/planetwars/tournament"
)

// A directory knows all the names by which an organiser may call someone in a folder.
type directory struct {
	book    *course.Book
	people  map[string]course.Student // by name: the entrants, and those missing from the roster
	missing map[string]bool
	notes   []string // about the roster
}

func readDirectory(dir string, book *course.Book) (*directory, error) {
	entrants, err := tournament.Entrants(dir)
	if err != nil {
		return nil, err
	}
	d := &directory{book: book, missing: map[string]bool{}}
	var missing []course.Student
	d.people, missing, d.notes = book.Anonymous().Students(entrants)
	for _, s := range missing {
		d.people[s.Name] = s
		d.missing[s.Name] = true
	}
	return d, nil
}

func (d *directory) names() []string { return slices.Sorted(maps.Keys(d.people)) }

// resolve takes a name on the website, or a name, id or login on the roster, and returns
// the entrant's. It keeps a final @N, and returns a name that it does not know as it is.
func (d *directory) resolve(name string) (string, error) {
	if _, known := d.people[name]; known {
		return name, nil
	}
	called, version := alias.CutVersion(norm.NFC.String(name))
	entrant := report.Aliases(d.people).Entrant(called)
	if _, known := d.people[entrant]; known {
		return entrant + version, nil
	}
	places := d.book.Places(called)
	candidates := slices.DeleteFunc(d.names(), func(name string) bool { return !slices.Contains(places, d.people[name].Row) })
	switch len(candidates) {
	case 0:
		return called + version, nil
	case 1:
		return candidates[0] + version, nil
	}
	return "", fmt.Errorf("%q could be %s: name one of those", called, strings.Join(candidates, " or "))
}

// resolveEntrants is [directory.resolve] for a command that needs no more of the directory.
func resolveEntrants(dir string, book *course.Book, names ...string) (entrants []string, err error) {
	d, err := readDirectory(dir, book)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		entrant, err := d.resolve(name)
		if err != nil {
			return nil, err
		}
		entrants = append(entrants, entrant)
	}
	return entrants, nil
}

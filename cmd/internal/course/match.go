package course

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// An index finds the rows and teams that an account may be.
type index struct {
	byID   map[string][]*identity // It has rows, by every id and login, caseless.
	byName map[string][]*identity // It has rows, by every spelling.
	teams  map[string][]*identity // Its keys are folded names.

	// canvasIDs means that the rows' ids are Canvas's, though the roster does not say so.
	canvasIDs bool
}

func newIndex(identities []*identity) *index {
	x := &index{byID: map[string][]*identity{}, byName: map[string][]*identity{}, teams: map[string][]*identity{}}
	for _, each := range identities {
		if each.isOnRoster() {
			x.addRow(each)
		} else if name := fold(each.Team); name != "" {
			x.teams[name] = append(x.teams[name], each)
		}
	}
	x.canvasIDs = x.mostlyHasCanvasIDs(identities)
	return x
}

func (x *index) addRow(r *identity) {
	for _, id := range r.Row.ids() {
		x.byID[caseless(id)] = addLast(x.byID[caseless(id)], r)
	}
	for _, spelling := range spellings(r.Row.Name) {
		x.byName[spelling] = addLast(x.byName[spelling], r)
	}
}

// addLast adds a row, unless it is already the last.
func addLast(rows []*identity, r *identity) []*identity {
	if len(rows) > 0 && rows[len(rows)-1] == r {
		return rows
	}
	return append(rows, r)
}

func (x *index) mostlyHasCanvasIDs(identities []*identity) bool {
	var named, agreeing int
	for _, each := range identities {
		a := each.Account
		if a == nil || a.Platform != canvas || len(x.byName[fold(a.Name)]) == 0 {
			continue
		}
		named++
		if slices.ContainsFunc(x.byName[fold(a.Name)], func(r *identity) bool { return r.Row.CanvasID == "" && r.Row.ID == a.ID }) {
			agreeing++
		}
	}
	return agreeing > 0 && 2*agreeing >= named
}

// canvasID returns "" if the row's is not known.
func (x *index) canvasID(r *Row) string {
	if x.canvasIDs {
		return cmp.Or(r.CanvasID, r.ID)
	}
	return r.CanvasID
}

// candidates returns the rows that an account may be, on the best evidence that there is.
func (x *index) candidates(a *account) []*identity {
	if rows := x.rowsByID(a); len(rows) > 0 {
		return rows
	}
	return x.rowsByName(a)
}

// repositorySuffix is what GitHub Classroom adds to a repository's name that is taken.
var repositorySuffix = regexp.MustCompile(`-\d+$`)

// rowsByID returns those with the account's id or login. That of a plain entry is its name.
func (x *index) rowsByID(a *account) []*identity {
	id := a.ID
	if a.isPlain() {
		id = a.Name
	}
	rows := x.byID[caseless(id)]
	if rows == nil && a.Platform == github {
		rows = x.byID[caseless(repositorySuffix.ReplaceAllString(id, ""))]
	}
	return where(rows, func(r *identity) bool {
		switch {
		case a.Platform == canvas && x.canvasID(r.Row) != "":
			return x.canvasID(r.Row) == a.ID
		case a.Platform == canvas, a.Platform == moodle: // A student number may equal their id by chance.
			return x.agreesInName(r, a.Name)
		}
		return true
	})
}

// rowsByName returns those with the account's name, and no other lasting id on its platform.
func (x *index) rowsByName(a *account) []*identity {
	return where(x.byName[fold(a.Name)], func(r *identity) bool {
		switch a.Platform {
		case canvas:
			return x.canvasID(r.Row) == "" || x.canvasID(r.Row) == a.ID
		case github:
			return r.Row.Login == "" || strings.EqualFold(r.Row.Login, a.ID)
		}
		return true
	})
}

// agreesInName reports whether a row has a name, or has none at all. If no row has that name,
// it is enough that it starts or ends with a word of the row's, as one with a nickname does.
func (x *index) agreesInName(r *identity, name string) bool {
	name = fold(name)
	if r.Row.Name == "" {
		return true
	} else if named := x.byName[name]; len(named) > 0 {
		return slices.Contains(named, r)
	}
	return slices.ContainsFunc(foldedWords(r.Row.Name), func(word string) bool {
		isInitial := len(word) == 1
		return !isInitial && (strings.HasPrefix(name, word) || strings.HasSuffix(name, word))
	})
}

// teamsOf returns those that an account is named after. Older Moodle calls each member's copy
// of a team's hand-in TEAM-Full Name.
func (x *index) teamsOf(a *account) []*identity {
	if teams := x.teams[fold(a.Name)]; teams != nil {
		return teams
	}
	switch {
	case a.Platform == github:
		return x.teams[fold(repositorySuffix.ReplaceAllString(a.Name, ""))]
	case a.Platform != moodle || x.byName[fold(a.Name)] != nil:
		return nil
	}
	for end := strings.LastIndex(a.Name, "-"); end > 0; end = strings.LastIndex(a.Name[:end], "-") {
		if teams := x.teams[fold(a.Name[:end])]; teams != nil {
			return teams
		}
	}
	return nil
}

func where[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(each T) bool { return !keep(each) })
}

// only returns nil unless there is exactly one.
func only(identities []*identity) *identity {
	if len(identities) != 1 {
		return nil
	}
	return identities[0]
}

package course

import (
	"slices"
	"strings"
)

// An evidence is why a person is taken for a row. A greater one overrules a lesser.
type evidence int

const (
	noEvidence evidence = iota
	sameName
	earlierMatch
	sameID
)

// An index finds the rows of a roster.
type index struct {
	byID   map[string][]*row // caseless: by every id and login
	byName map[string][]*row // by every spelling
	places map[*row]int      // from 1

	// canvasIDs means that the ids are Canvas's, though the roster does not say so.
	canvasIDs bool
}

// newIndex indexes a roster, and judges from the people whose its ids are.
func newIndex(roster []row, people []*person) *index {
	x := &index{byID: map[string][]*row{}, byName: map[string][]*row{}, places: map[*row]int{}}
	for i := range roster {
		r := &roster[i]
		x.places[r] = i + 1
		for _, id := range append([]string{r.ID, r.Login}, r.Others...) {
			x.byID[caseless(id)] = addLast(x.byID[caseless(id)], r)
		}
		for _, spelling := range spellings(r.Name) {
			x.byName[spelling] = addLast(x.byName[spelling], r)
		}
	}
	delete(x.byID, "")
	x.canvasIDs = x.mostlyHasCanvasIDs(people)
	return x
}

// addLast adds a row, unless it is already the last.
func addLast(rows []*row, r *row) []*row {
	if len(rows) > 0 && rows[len(rows)-1] == r {
		return rows
	}
	return append(rows, r)
}

func (x *index) mostlyHasCanvasIDs(people []*person) bool {
	var named, agreeing int
	for _, p := range people {
		for _, a := range p.Accounts {
			rows := x.byName[fold(a.Name)]
			if a.Platform != canvas || len(rows) == 0 {
				continue
			}
			named++
			if slices.ContainsFunc(rows, func(r *row) bool { return r.ID == a.ID }) {
				agreeing++
			}
		}
	}
	return agreeing > 0 && 2*agreeing >= named
}

// A match is the rows that a person may be, on the best evidence that there is.
type match struct {
	rows     []*row
	evidence evidence
	rival    *person // another with as good a claim to the only row
}

// row returns the person's row, or nil if there is none or it is in doubt.
func (m match) row() *row {
	if len(m.rows) != 1 || m.rival != nil {
		return nil
	}
	return m.rows[0]
}

// matchAll gives no row to two people.
func (x *index) matchAll(people []*person) map[*person]match {
	matches := map[*person]match{}
	claims := map[*row][]*person{}
	for _, p := range people {
		matches[p] = x.match(p)
		if r := matches[p].row(); r != nil {
			claims[r] = append(claims[r], p)
		}
	}
	for _, p := range people {
		m := matches[p]
		claimants := claims[m.row()]
		if i := slices.IndexFunc(claimants, func(other *person) bool { return other != p && matches[other].evidence >= m.evidence }); i >= 0 {
			m.rival = claimants[i]
			matches[p] = m
		}
	}
	return matches
}

func (x *index) match(p *person) match {
	accounts := p.Accounts
	if len(accounts) == 0 { // a plain entry has only its name
		accounts = []account{{ID: p.Name, Name: p.Name}}
	}
	for _, e := range []evidence{sameID, earlierMatch, sameName} {
		var rows []*row
		listed := map[*row]bool{}
		for _, a := range accounts {
			for _, r := range x.rows(a, p.RosterID, e) {
				if !listed[r] {
					listed[r], rows = true, append(rows, r)
				}
			}
		}
		if len(rows) > 0 {
			return match{rows: rows, evidence: e}
		}
	}
	return match{}
}

// rows returns those for which an account has one kind of evidence.
func (x *index) rows(a account, earlierID string, e evidence) []*row {
	switch e {
	case sameID:
		return where(x.byID[caseless(a.ID)], func(r *row) bool { return x.confirms(r, a) })
	case earlierMatch:
		return where(x.byID[caseless(earlierID)], func(r *row) bool { return !x.contradicts(r, a) && x.agreesInName(r, a) })
	default:
		return where(x.byName[fold(a.Name)], func(r *row) bool { return !x.contradicts(r, a) })
	}
}

func where(rows []*row, keep func(*row) bool) []*row {
	return slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return !keep(r) })
}

func (x *index) hasCanvasID(r *row) bool { return r.Canvas || x.canvasIDs && r.ID != "" }

// confirms reports whether a row that has an account's id is that account's. A student
// number may equal a platform's id by chance, so then the names must agree too.
func (x *index) confirms(r *row, a account) bool {
	switch {
	case a.Platform == canvas && x.hasCanvasID(r):
		return r.ID == a.ID
	case a.Platform == canvas, a.Platform == moodle:
		return r.Name == "" || x.agreesInName(r, a)
	}
	return true
}

// contradicts reports whether a row has another lasting id on the account's platform.
func (x *index) contradicts(r *row, a account) bool {
	switch a.Platform {
	case canvas:
		return x.hasCanvasID(r) && r.ID != a.ID
	case github:
		return r.Login != "" && !strings.EqualFold(r.Login, a.ID)
	}
	return false
}

// agreesInName reports whether a row has an account's name. If no row has, it is enough
// that the name starts or ends with a word of the row's, as one with a nickname does.
func (x *index) agreesInName(r *row, a account) bool {
	name := fold(a.Name)
	if named := x.byName[name]; len(named) > 0 {
		return slices.Contains(named, r)
	}
	return slices.ContainsFunc(foldedWords(r.Name), func(word string) bool {
		isInitial := len(word) == 1
		return !isInitial && (strings.HasPrefix(name, word) || strings.HasSuffix(name, word))
	})
}

package course

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Student is what the gradebook says of an entrant, or of someone who is missing.
// What is not known is empty.
type Student struct {
	Name string // as an entrant

	FullName string
	Alias    string // for public tables
	RosterID string
	Row      int  // their place on the roster, from 1
	Unsure   bool // they are missing, but some hand-in may be theirs

	// Of the latest hand-in:
	Platform   string
	PlatformID string
	Late       bool
}

// Students returns a Student for every entrant, and one for each row of the roster that
// matches no entrant, in the roster's order and under a name that no other has. An
// entrant NAME@2 is the student NAME. The notes, a sentence each, tell of entrants
// without a row and of aliases that cannot be used.
func (b *Book) Students(entrants []string) (byName map[string]Student, missing []Student, notes []string) {
	everyone, entered := b.withEntrants(entrants)
	x := newIndex(b.roster, b.people)
	matches := x.matchAll(everyone)
	taken := nameSet{}
	owners := map[*row]*person{}
	for _, p := range everyone {
		taken.add(p.Name)
		if r := matches[p].row(); r != nil {
			owners[r] = p
		}
	}
	missing = b.missing(owners, entered, candidateRows(matches), taken)

	standIns := b.standIns(taken)
	students := map[string]Student{}
	for _, p := range everyone {
		if !entered[p] {
			continue
		}
		s := newStudent(p, matches[p].row(), x.places[matches[p].row()])
		aliasNotes := s.dropTakenAlias(taken)
		notes = append(notes, aliasNotes...)
		if matches[p].row() == nil || aliasNotes != nil {
			s.Alias = standIns[p.Name]
		}
		students[p.Name] = s
		if b.roster != nil && (matches[p].rows != nil || b.mayBeStudent(p, missing)) {
			notes = append(notes, explain(p, matches[p])...)
		}
	}
	for i := range missing {
		if aliasNotes := missing[i].dropTakenAlias(taken); aliasNotes != nil {
			notes = append(notes, aliasNotes...)
			missing[i].Alias = taken.take("absentee")
		}
	}
	byName = map[string]Student{}
	for _, name := range entrants {
		byName[name] = students[withoutVersion(name)]
	}
	return byName, missing, notes
}

// mayBeStudent is false for the lecturer's own bots. A book that has seen no class cannot
// tell those, so then anyone may be, while a row is free.
func (b *Book) mayBeStudent(p *person, missing []Student) bool {
	if len(b.people)+len(b.plainEntries) == 0 {
		return missing != nil
	}
	return slices.Contains(b.people, p) || slices.Contains(b.plainEntries, p.Name)
}

// standIns returns a lasting alias for each name in the class, to use where the roster's
// cannot be. It returns none unless the roster has aliases.
func (b *Book) standIns(taken nameSet) map[string]string {
	if !slices.ContainsFunc(b.roster, func(r row) bool { return r.Alias != "" }) {
		return nil
	}
	inUse := maps.Clone(taken)
	for _, r := range b.roster {
		inUse.add(r.Alias)
	}
	standIns := map[string]string{}
	for i, name := range b.plainEntries {
		standIns[name] = inUse.take(fmt.Sprint("entry-", i+1))
	}
	for i, p := range b.people {
		standIns[p.Name] = inUse.take(fmt.Sprint("student-", i+1))
	}
	return standIns
}

// candidateRows returns the rows that someone may be, and was not taken for.
func candidateRows(matches map[*person]match) map[*row]bool {
	rows := map[*row]bool{}
	for _, m := range matches {
		if m.row() != nil {
			continue
		}
		for _, r := range m.rows {
			rows[r] = true
		}
	}
	return rows
}

// withEntrants returns the book's people and one for each other entrant, and which of
// them all are entrants.
func (b *Book) withEntrants(entrants []string) (everyone []*person, entered map[*person]bool) {
	everyone = slices.Clone(b.people)
	byName := map[string]*person{}
	for _, p := range everyone {
		byName[p.Name] = p
	}
	entered = map[*person]bool{}
	for _, entrant := range entrants {
		name := withoutVersion(entrant)
		if byName[name] == nil {
			byName[name] = &person{Name: name}
			everyone = append(everyone, byName[name])
		}
		entered[byName[name]] = true
	}
	return everyone, entered
}

// missing returns the rows whose owners, if any, have not entered. It takes their names.
func (b *Book) missing(owners map[*row]*person, entered map[*person]bool, unsure map[*row]bool, taken nameSet) (students []Student) {
	uses := map[string]int{}
	for _, r := range b.roster {
		uses[caseless(r.label())]++
	}
	for i := range b.roster {
		r := &b.roster[i]
		p := owners[r]
		if entered[p] {
			continue
		}
		if p == nil {
			name := r.label()
			if id := r.key(); id != "" && (uses[caseless(name)] > 1 || taken.has(name)) {
				name += "-" + id
			}
			p = &person{Name: taken.take(name)}
		}
		s := newStudent(p, r, i+1)
		s.Unsure = unsure[r]
		students = append(students, s)
	}
	return students
}

// newStudent takes a nil row for one who has none.
func newStudent(p *person, r *row, place int) Student {
	s := Student{Name: p.Name, Late: p.Late}
	if len(p.Accounts) > 0 {
		latest := p.Accounts[len(p.Accounts)-1]
		s.Platform, s.PlatformID = latest.Platform, latest.ID
		if latest.Platform == moodle {
			s.FullName = latest.Name
		}
	}
	if r != nil {
		s.FullName, s.Alias, s.RosterID = cmp.Or(r.Name, s.FullName), r.Alias, r.ID
		s.Row = place
	}
	return s
}

// dropTakenAlias keeps a student from passing for another in a public table.
func (s *Student) dropTakenAlias(taken nameSet) (notes []string) {
	if s.Alias == "" || !taken.has(s.Alias) || caseless(s.Alias) == caseless(s.Name) {
		return nil
	}
	note := fmt.Sprintf("the alias %q of %s is another's name, and is not used: change it in the roster", s.Alias, s.Name)
	s.Alias = ""
	return []string{note}
}

// explain says why an entrant has no row, if so.
func explain(p *person, m match) (notes []string) {
	var rows []string
	for _, r := range m.rows {
		rows = append(rows, describeRow(r))
	}
	fix := "give its row the id or login " + p.Name
	if len(p.Accounts) > 0 {
		latest := p.Accounts[len(p.Accounts)-1]
		fix = fmt.Sprintf("give its row the name %q and the id %s, as in %s", latest.Name, latest.ID, latest.Platform)
	}
	switch {
	case len(rows) == 0:
		return []string{fmt.Sprintf("%s is not on the roster: if it should be, %s", p.Name, fix)}
	case len(rows) > 1:
		return []string{fmt.Sprintf("%s could be %s on the roster, and is taken for none: %s", p.Name, strings.Join(rows, " or "), fix)}
	case m.rival != nil:
		return []string{fmt.Sprintf("%s is not taken for %s on the roster, whom %s matches too: %s", p.Name, rows[0], m.rival.Name, fix)}
	}
	return nil
}

func describeRow(r *row) string {
	if id := r.key(); id != "" && id != r.label() {
		return fmt.Sprintf("%q (%s)", r.label(), id)
	}
	return fmt.Sprintf("%q", r.label())
}

// Knows reports whether an entrant is a student, or any other entry of a class.
func (b *Book) Knows(entrant string) bool {
	return slices.Contains(b.plainEntries, entrant) || slices.ContainsFunc(b.people, func(p *person) bool { return p.Name == entrant })
}

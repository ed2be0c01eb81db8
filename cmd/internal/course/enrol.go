package course

import (
	"fmt"
	"slices"

	"github.com/planetwars/planetwars/tournament/program"
)

// Enrol gives each submission the lasting name of its student, and records the hand-in.
// entrants are the names that the results folder already has. The notes, a sentence
// each, tell of what could not be settled.
//
// Two hand-ins of one student are an error, after which the book must not be saved. A plain
// entry keeps its name, even if another plain entry has it: that is for the caller to refuse.
func (b *Book) Enrol(submissions []program.Submission, entrants []string) (notes []string, err error) {
	e := &enrolment{
		Book: b, byAccount: map[account]*person{}, taken: nameSet{},
		owners: map[*row]*person{}, rows: map[*person]*row{}, doubts: map[string][]string{},
	}
	e.takeStock(submissions, entrants)
	e.matchRoster()
	for _, n := range e.newcomers {
		e.admit(n)
	}
	e.noteDoubts()
	if err := e.record(submissions); err != nil {
		return nil, err
	}
	e.rememberRows()
	return e.notes, nil
}

// An enrolment is the state of one call of [Book.Enrol].
type enrolment struct {
	*Book
	byAccount map[account]*person // by key
	plain     []*person           // the entrants and plain entries that the book does not have
	present   []account           // those that have handed in now, once each
	newcomers []*newcomer
	taken     nameSet

	index  *index
	owners map[*row]*person
	rows   map[*person]*row // the reverse of owners

	doubts map[string][]string // by a name on a platform: the entrants who may be one student
	notes  []string
}

func accountOf(s program.Submission) account {
	return account{Platform: s.HandIn.Platform, ID: s.HandIn.ID, Name: s.HandIn.Student}
}

func isPlain(s program.Submission) bool { return s.HandIn.Platform == "" }

func (e *enrolment) note(format string, args ...any) {
	e.notes = append(e.notes, fmt.Sprintf(format, args...))
}

func (e *enrolment) takeStock(submissions []program.Submission, entrants []string) {
	for _, p := range e.people {
		e.taken.add(p.Name)
		for _, a := range p.Accounts {
			e.byAccount[a.key()] = p
		}
	}
	others := slices.Clone(entrants)
	seen := map[account]bool{}
	for _, s := range submissions {
		a := accountOf(s)
		switch {
		case isPlain(s):
			others = append(others, allowedName(s.Name))
			continue
		case seen[a.key()]:
			continue
		case e.byAccount[a.key()] == nil:
			n := &newcomer{account: a}
			if slices.Contains(entrants, s.Name) && !e.taken.has(s.Name) && s.Name == allowedName(s.Name) {
				n.entrant = s.Name
				e.taken.add(s.Name)
			}
			e.newcomers = append(e.newcomers, n)
		}
		seen[a.key()] = true
		e.present = append(e.present, a)
	}
	for _, name := range others {
		if name = withoutVersion(name); !e.taken.has(name) {
			e.taken.add(name)
			e.plain = append(e.plain, &person{Name: name})
		}
	}
}

// matchRoster matches the newcomers of each platform apart from everyone else, because
// a row that two of those groups share is one student.
func (e *enrolment) matchRoster() {
	people := make([]*person, len(e.newcomers))
	byPlatform := map[string][]*person{}
	for i, n := range e.newcomers {
		people[i] = &person{Accounts: []account{n.account}}
		byPlatform[n.Platform] = append(byPlatform[n.Platform], people[i])
	}
	e.index = newIndex(e.roster, slices.Concat(e.people, people))
	matches := map[string]map[*person]match{}
	for platform, group := range byPlatform {
		matches[platform] = e.index.matchAll(group)
	}
	for i, n := range e.newcomers {
		n.match = matches[n.Platform][people[i]]
	}
	for p, m := range e.index.matchAll(slices.Concat(e.people, e.plain)) {
		e.claim(m.row(), p)
	}
}

// claim gives a row, if there is one and it is free, to a person.
func (e *enrolment) claim(r *row, p *person) {
	if r != nil && e.owners[r] == nil {
		e.owners[r] = p
		e.rows[p] = r
	}
}

// record names the submissions, and keeps what each student's hand-in says.
func (e *enrolment) record(submissions []program.Submission) error {
	byName := map[string]*person{}
	for _, p := range e.people {
		byName[p.Name] = p
	}
	origins := map[*person]string{} // of each student's hand-in
	for i := range submissions {
		s := &submissions[i]
		if s.Kept {
			continue
		}
		p := e.byAccount[accountOf(*s).key()]
		if isPlain(*s) {
			s.Name = allowedName(s.Name)
			p = byName[s.Name]
		}
		if p == nil {
			e.addPlainEntry(s.Name)
			continue
		}
		if first, repeated := origins[p]; repeated {
			return fmt.Errorf("%s has two hand-ins, %s and %s: remove one or, in a league, add the older first by itself", p.Name, first, describe(s))
		}
		origins[p] = describe(s)
		e.recordHandIn(p, s)
	}
	return nil
}

func (e *enrolment) addPlainEntry(name string) {
	if !slices.Contains(e.plainEntries, name) {
		e.plainEntries = append(e.plainEntries, name)
	}
}

func (e *enrolment) recordHandIn(p *person, s *program.Submission) {
	s.Name = p.Name
	p.Late = s.HandIn.Late
	if isPlain(*s) {
		e.note("the entry %s is from no platform, and counts as the hand-in of the student of that name", p.Name)
		return
	}
	latest := accountOf(*s)
	p.Accounts = slices.DeleteFunc(p.Accounts, func(a account) bool { return a.key() == latest.key() })
	p.Accounts = append(p.Accounts, latest)
}

// describe says where a hand-in is, if that is known.
func describe(s *program.Submission) string {
	if s.Source != nil {
		return s.Source.Path()
	}
	return s.Name
}

// rememberRows lets a student be found in a later roster that has a namesake.
func (e *enrolment) rememberRows() {
	matches := e.index.matchAll(slices.Concat(e.people, e.plain))
	for _, p := range e.people {
		if r := matches[p].row(); r != nil {
			p.RosterID = r.key()
		}
	}
}

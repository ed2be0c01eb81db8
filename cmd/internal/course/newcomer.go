package course

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A newcomer is an account that the book does not have. It may be a known student's.
type newcomer struct {
	account
	entrant string // the name under which this very entry has played, or ""
	match   match
}

// admit adds a newcomer's account to a known student, or to a new one.
func (e *enrolment) admit(n *newcomer) {
	var p *person
	if n.entrant == "" {
		p = cmp.Or(e.knownByRoster(n), e.knownByMoodleName(n))
	}
	if p == nil {
		p = &person{Name: e.nameFor(n)}
		e.doubt(n, p.Name)
	}
	if !slices.Contains(e.people, p) {
		e.people = append(e.people, p)
		e.plain = slices.DeleteFunc(e.plain, func(other *person) bool { return other == p })
	}
	p.Accounts = append(p.Accounts, n.account)
	e.byAccount[n.key()] = p
	e.claim(n.match.row(), p)
}

// knownByRoster returns the student whose row is the newcomer's too, or nil. On one
// platform another id is another student, unless it is Moodle's and the row has it.
func (e *enrolment) knownByRoster(n *newcomer) *person {
	owner := e.owners[n.match.row()]
	if owner == nil {
		return nil
	}
	hasAnotherID := slices.ContainsFunc(owner.Accounts, func(a account) bool { return a.Platform == n.Platform })
	if hasAnotherID && (n.Platform != moodle || n.match.evidence != sameID) {
		return nil
	}
	return owner
}

// knownByMoodleName returns the one student of the newcomer's name, or nil if the book,
// the hand-ins or the roster have two.
func (e *enrolment) knownByMoodleName(n *newcomer) *person {
	known := e.namesakes(n.account)
	if n.Platform != moodle || len(known) != 1 || e.countPresent(n.account) > 1 || len(e.index.byName[fold(n.Name)]) > 1 {
		return nil
	}
	return known[0]
}

func (a account) isNamesake(other account) bool {
	return a.Platform == other.Platform && strings.EqualFold(a.Name, other.Name)
}

// namesakes returns the students who have had the account's name on its platform.
func (e *enrolment) namesakes(a account) (people []*person) {
	for _, p := range e.people {
		if slices.ContainsFunc(p.Accounts, a.isNamesake) {
			people = append(people, p)
		}
	}
	return people
}

// countPresent returns how many of the account's name have handed in now.
func (e *enrolment) countPresent(a account) (n int) {
	for _, other := range e.present {
		if a.isNamesake(other) {
			n++
		}
	}
	return n
}

func (e *enrolment) nameFor(n *newcomer) string {
	name := allowedName(n.Name)
	switch {
	case n.entrant != "":
		return n.entrant
	case !e.taken.has(name) && e.countPresent(n.account) == 1 && len(e.namesakes(n.account)) == 0:
		return e.taken.take(name)
	case n.ID == "" || n.ID == n.Name:
		return e.taken.take(name + "-" + n.Platform)
	}
	return e.taken.take(name + "-" + n.ID)
}

// doubt keeps in mind the people whom a new student may be.
func (e *enrolment) doubt(n *newcomer, name string) {
	for _, p := range slices.Concat(e.people, e.plain) {
		if e.mayBe(n, p) {
			e.doubts[n.Name] = append(e.doubts[n.Name], p.Name, name)
		}
	}
}

func (e *enrolment) noteDoubts() {
	const mostListed = 6 // under blind marking, everyone has one name
	for _, student := range slices.Sorted(maps.Keys(e.doubts)) {
		names := slices.Compact(slices.Sorted(slices.Values(e.doubts[student])))
		if len(names) > mostListed {
			names = append(names[:mostListed], "others")
		}
		e.note("%s are entered apart, as nothing shows whether they are different students: if two are one, put their accounts under one name in %s",
			strings.Join(names, " and "), bookFile)
	}
}

func (e *enrolment) mayBe(n *newcomer, p *person) bool {
	mine, theirs := n.match.row(), e.rows[p]
	if mine != nil && theirs != nil && mine != theirs {
		return false
	}
	if len(p.Accounts) == 0 {
		return strings.EqualFold(p.Name, n.Name)
	}
	return slices.ContainsFunc(p.Accounts, func(a account) bool {
		if a.Platform != n.Platform {
			return strings.EqualFold(a.Name, n.Name)
		}
		return a.Platform == moodle && (a.isNamesake(n.account) || a.ID == n.ID && a.ID != "")
	})
}

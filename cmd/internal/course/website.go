package course

import (
	"fmt"
	"slices"
)

// Anonymous returns a copy of the book in which every row of the roster has an alias. One
// that had none is called after its place, as entrant-7.
func (b *Book) Anonymous() *Book {
	anonymous := *b
	anonymous.roster = slices.Clone(b.roster)
	taken := nameSet{}
	for _, r := range b.roster {
		taken.add(r.Alias)
	}
	for i, r := range b.roster {
		if r.Alias == "" {
			anonymous.roster[i].Alias = taken.take(fmt.Sprint("entrant-", i+1))
		}
	}
	return &anonymous
}

// Settle makes a missing student's name last, so that a bot which comes under it is theirs
// whatever else the roster comes to hold.
func (b *Book) Settle(s Student) {
	if slices.ContainsFunc(b.people, func(p *person) bool { return p.Name == s.Name }) {
		return
	}
	b.people = append(b.people, &person{Name: s.Name, RosterID: b.roster[s.Row-1].key(), Accounts: []account{}})
}

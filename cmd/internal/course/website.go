package course

import (
	"cmp"
	"fmt"
	"slices"
)

// Anonymous returns a copy of the book in which every row of the roster has an alias. One
// that had none is called after its number, as entrant-7.
func (b *Book) Anonymous() *Book {
	anonymous := *b
	anonymous.roster = slices.Clone(b.roster)
	taken := nameSet{}
	for _, r := range b.roster {
		taken.add(r.Alias)
	}
	for i, r := range b.roster {
		if r.Alias == "" {
			anonymous.roster[i].Alias = taken.take(fmt.Sprint("entrant-", r.numberAt(i)))
		}
	}
	return &anonymous
}

// numberAt takes the row's index in its roster.
func (r row) numberAt(i int) int { return cmp.Or(r.Number, i+1) }

// keepNumbers gives each row of a new roster the number that it had in the earlier one, or
// else one above all of those, so that nobody's name on the website becomes another's.
func keepNumbers(roster, earlier []row) {
	numbers, claimed, highest := make([]int, len(roster)), map[int]bool{}, 0
	for _, identify := range []func(row) string{
		func(r row) string { return caseless(r.key()) },
		func(r row) string { return fold(r.Name) },
	} {
		free := map[string][]int{} // numbers, by their rows' identity
		for i, r := range earlier {
			highest = max(highest, r.numberAt(i))
			if identity := identify(r); identity != "" && !claimed[r.numberAt(i)] {
				free[identity] = append(free[identity], r.numberAt(i))
			}
		}
		for i, r := range roster {
			if identity := identify(r); numbers[i] == 0 && len(free[identity]) > 0 {
				numbers[i] = free[identity][0]
				free[identity] = free[identity][1:]
				claimed[numbers[i]] = true
			}
		}
	}
	for i, number := range numbers {
		if number == 0 {
			highest++
			number = highest
		}
		if number != i+1 {
			roster[i].Number = number
		}
	}
}

// Places returns those on the roster, from 1, of the rows that have a name, id or login.
func (b *Book) Places(name string) (places []int) {
	x := newIndex(b.roster, nil)
	for _, r := range x.match(&person{Name: name}).rows {
		places = append(places, x.places[r])
	}
	return places
}

// Settle makes a missing student's name last, so that a bot which comes under it is theirs
// whatever else the roster comes to hold.
func (b *Book) Settle(s Student) {
	if slices.ContainsFunc(b.people, func(p *person) bool { return p.Name == s.Name }) {
		return
	}
	b.people = append(b.people, &person{Name: s.Name, RosterID: b.roster[s.Row-1].key(), Accounts: []account{}})
}

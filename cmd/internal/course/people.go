package course

import "slices"

// A TokenState says whether someone can sign in.
type TokenState string

// The states of a token.
const (
	NoToken      TokenState = "none"
	ActiveToken  TokenState = "active"
	RevokedToken TokenState = "revoked"
)

// A Person is a student, or a team that has a token of its own or no members.
type Person struct {
	Row
	Entrant *Entrant
	Handle  string // It means this person, and nobody else, wherever the ledger takes a name.
	Token   TokenState
}

// IDs returns each of the person's ids and logins, with the one that is reported first.
func (p Person) IDs() []string { return p.ids() }

// IsListed is false for a row or a team that the roster no longer has, and that has left no trace.
func (e *Entrant) IsListed() bool { return e.handIns != nil || e.Members != nil || e.accounts() != nil }

// People returns the listed entrants, member by member, and anyone else who has a token.
func (l *Ledger) People() (people []Person, err error) {
	tokens, err := readRing(l.dir)
	if err != nil {
		return nil, err
	}
	held := l.byPerson(tokens)
	stateOf := func(x *identity) TokenState {
		if held[x] == nil {
			return NoToken
		} else if slices.ContainsFunc(held[x], func(t storedToken) bool { return t.Hash != "" }) {
			return ActiveToken
		}
		return RevokedToken
	}
	for _, e := range l.entrants {
		whole := Person{Entrant: e, Handle: e.Name, Token: stateOf(e.root)}
		for _, row := range e.Students() {
			if e.Team == "" {
				whole.Row = row
				continue
			}
			member := e.identities[slices.IndexFunc(e.identities, func(x *identity) bool { return x.isOnRoster() && x.Row.Place == row.Place })]
			people = append(people, Person{Row: row, Entrant: e, Handle: member.ID, Token: stateOf(member)})
		}
		if hasMembers := e.Team != "" && e.Members != nil; whole.Token == ActiveToken || e.IsListed() && !hasMembers {
			people = append(people, whole)
		}
	}
	return people, nil
}

// byPerson returns the tokens of each student and team, with those that have been revoked.
func (l *Ledger) byPerson(r *ring) map[*identity][]storedToken {
	held := map[*identity][]storedToken{}
	for _, t := range r.Tokens {
		if holder := l.holder(t); holder != nil {
			held[l.person(holder)] = append(held[l.person(holder)], t)
		}
	}
	return held
}

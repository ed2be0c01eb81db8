package course

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// An Entrant is a student or a team. It is out of date once its ledger changes.
type Entrant struct {
	Name    string // The results have this one.
	Public  string // It is "" if their name is no secret.
	Team    string // It is as on the roster.
	Members []Row  // They are as on the roster, in its order.
	Unsure  bool   // They have handed in nothing, unless a hand-in that nobody has is theirs.

	ledger     *Ledger
	root       *identity
	identities []*identity // The oldest is first.
	own        []*identity // These are those that are not a single member's.
	named      bool        // The name is settled.
	handIns    []*HandIn   // The oldest is first.
}

// Entrants returns everyone, whether they have handed in or not. They are in the order of the
// roster, and those who are not on it come last.
func (l *Ledger) Entrants() []*Entrant { return l.entrants }

// Entrant returns whose bot has a name in the results, or nil if it is the organiser's own.
func (l *Ledger) Entrant(bot string) *Entrant {
	return l.entrantOf[cmp.Or(l.byName[bot], l.byName[withoutVersion(bot)])]
}

// gather makes an entrant of each tree of identities.
func (l *Ledger) gather() {
	l.entrants, l.entrantOf = nil, map[*identity]*Entrant{}
	for _, x := range l.Identities {
		root := l.root(x)
		if l.entrantOf[root] == nil {
			l.entrantOf[root] = &Entrant{ledger: l, root: root, Team: root.Team}
			l.entrants = append(l.entrants, l.entrantOf[root])
		}
		e := l.entrantOf[root]
		l.entrantOf[x], e.identities = e, append(e.identities, x)
		if !l.isMember(x) {
			e.own = append(e.own, x)
		}
		if x.isOnRoster() {
			e.Members = append(e.Members, *x.Row)
		}
	}
	for _, e := range l.entrants {
		slices.SortFunc(e.Members, func(a, b Row) int { return a.Place - b.Place })
	}
	l.giveHandIns()
	l.giveNames()
	l.notes = nil
	l.givePublicNames()
	slices.SortStableFunc(l.entrants, func(a, b *Entrant) int { return cmp.Compare(a.place(), b.place()) })
	l.explain()
}

func (e *Entrant) place() int {
	if e.Members == nil {
		return mostStudents + 1
	}
	return e.Members[0].Place
}

// giveNames settles the name of everyone who has an account or a hand-in. The rest have the one
// that a token would settle.
func (l *Ledger) giveNames() {
	l.byName, l.taken = map[string]*identity{}, nameSet{}
	for name := range l.inManifest {
		l.taken.add(name)
	}
	for _, x := range l.Identities {
		if x.Name != "" {
			l.byName[x.Name] = x
			l.taken.add(x.Name)
		}
	}
	uses := map[string]int{} // It counts how many entrants have each caseless name.
	for _, e := range l.entrants {
		_, name, _ := e.proposeName()
		uses[caseless(name)]++
		if x := e.nameGiver(); x != nil {
			e.Name, e.named = x.Name, true
		}
	}
	for _, settling := range []bool{true, false} {
		for _, e := range l.entrants {
			if !e.named && (len(e.accounts()) > 0 || len(e.handIns) > 0) == settling {
				l.giveName(e, uses, settling)
			}
		}
	}
}

func (l *Ledger) giveName(e *Entrant, uses map[string]int, settling bool) {
	x, name, suffix := e.proposeName()
	if isOwnName := x.Account != nil && x.Account.isPlain() && l.byName[name] == nil && !l.inManifest[name]; isOwnName {
		l.taken.add(name)
	} else if suffix != "" && (l.taken.has(name) || uses[caseless(name)] > 1) {
		name = l.taken.take(name + "-" + suffix)
	} else {
		name = l.taken.take(name)
	}
	e.Name, l.byName[name] = name, x
	if settling {
		e.settleName()
	}
}

// nameGiver returns the identity whose name the entrant has, or nil. A tournament cannot rename
// a bot, so there that of its games comes first.
func (e *Entrant) nameGiver() *identity {
	l := e.ledger
	if i := slices.IndexFunc(e.identities, func(x *identity) bool { return !l.manifest.IsLeague() && l.inManifest[x.Name] }); i >= 0 {
		return e.identities[i]
	}
	if i := slices.IndexFunc(e.own, func(x *identity) bool { return x.Name != "" }); i >= 0 {
		return e.own[i]
	}
	return nil
}

// proposeName returns a name, the identity that would keep it, and what sets it apart from a namesake's.
func (e *Entrant) proposeName() (x *identity, name, suffix string) {
	for _, x := range e.own {
		if a := x.Account; a != nil && (e.Team == "" || fold(a.Name) == fold(e.Team)) {
			if suffix = a.ID; suffix == "" || suffix == a.Name {
				suffix = a.Platform
			}
			if r := e.root.Row; a.Platform == github && r != nil && strings.HasPrefix(a.Name, r.Login+"-") {
				return x, r.Login, suffix // The login is without what Classroom added.
			}
			return x, allowedName(a.Name), suffix
		}
	}
	if r := e.root.Row; r != nil {
		return e.root, allowedName(r.Label()), r.key()
	}
	return e.root, allowedName(e.Team), ""
}

// settleName makes the entrant's name last.
func (e *Entrant) settleName() {
	e.ledger.byName[e.Name].Name, e.named = e.Name, true
}

func (e *Entrant) accounts() (accounts []*account) {
	for _, x := range e.identities {
		if x.Account != nil {
			accounts = append(accounts, x.Account)
		}
	}
	return accounts
}

// Account returns the platform and id from which a hand-in came or, if it came another way, the
// entrant's latest. h may be nil.
func (e *Entrant) Account(h *HandIn) (platform, id string) {
	if h != nil && h.Account != "" {
		return h.Source, h.Account
	}
	for _, a := range slices.Backward(e.accounts()) {
		if !a.isPlain() {
			return a.Platform, a.ID
		}
	}
	return "", ""
}

// Students returns the members, with all that their accounts add to their rows. Someone who is
// known only to a platform gets a row that has no place.
func (e *Entrant) Students() []Row {
	l := e.ledger
	rows := map[*identity]*Row{}
	var people []*identity
	for _, x := range e.identities {
		person := l.person(x)
		if !person.isOnRoster() && (e.Members != nil || e.Team != "") {
			continue
		}
		if rows[person] == nil {
			rows[person], people = new(Row), append(people, person)
			if person.Row != nil {
				*rows[person] = *person.Row
				rows[person].CanvasID = l.index.canvasID(person.Row)
			}
		}
		switch r, a := rows[person], x.Account; {
		case a == nil:
		case a.Platform == moodle:
			r.Name = cmp.Or(r.Name, a.Name)
		case a.Platform == canvas && a.hasLastingID() && !l.isCanvasTeam(a):
			r.CanvasID = cmp.Or(r.CanvasID, a.ID)
		}
	}
	var students []Row
	for _, person := range people {
		students = append(students, *rows[person])
	}
	slices.SortFunc(students, func(a, b Row) int { return a.Place - b.Place })
	return students
}

// KnownAs returns a phrase for each of the entrant's accounts.
func (e *Entrant) KnownAs() (phrases []string) {
	for _, a := range e.accounts() {
		if a.isPlain() {
			phrases = append(phrases, a.Name)
		} else {
			phrases = append(phrases, fmt.Sprintf("%s (%s)", a.Name, strings.TrimSpace(a.Platform+" "+a.ID)))
		}
	}
	return phrases
}

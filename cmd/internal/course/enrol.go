package course

import (
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/program"
)

// A Delivery is a hand-in on its way into the ledger. Before [Ledger.Record], the caller gives
// it a verdict, and its bot unless that is [Broken].
type Delivery struct {
	HandIn
	Entrant string
	Bot     tournament.Bot

	from     *identity
	archived bool // as in [program.Mark]
}

// IsTeam reports whether a platform's name for an author is that of a team on the roster.
func (l *Ledger) IsTeam(name string) bool { return l.index.teams[fold(name)] != nil }

// Enrol finds out whose the submissions are, and names each after its entrant. It drops the
// further copies of a team's hand-in. A kept version keeps its name, and is no delivery.
func (l *Ledger) Enrol(submissions []program.Submission) (named []program.Submission, deliveries []*Delivery, err error) {
	authors := l.findAuthors(submissions)
	l.index = newIndex(l.Identities)
	l.doubt(where(authors, func(x *identity) bool { return x != nil }))
	l.resolve()

	first := map[*Entrant]program.Submission{}
	for i, s := range submissions {
		e := l.entrantOf[authors[i]]
		if s.Kept {
			named = append(named, s)
			continue
		} else if earlier, repeated := first[e]; repeated && earlier.Mark.Files == s.Mark.Files {
			continue
		} else if repeated {
			return nil, nil, twoHandIns(e, earlier, s)
		}
		first[e], s.Name = s, e.Name
		named = append(named, s)
		deliveries = append(deliveries, &Delivery{Entrant: e.Name, from: authors[i], archived: s.Mark.Archived && s.HandIn.Platform != "", HandIn: HandIn{
			Source: cmp.Or(s.HandIn.Platform, Folder), Account: s.HandIn.ID, Order: s.HandIn.Order, Late: s.HandIn.Late, Files: s.Mark.Files, Time: s.Mark.Time,
		}})
	}
	return named, deliveries, nil
}

// findAuthors returns the identity of each submission, and adds those that are new.
func (l *Ledger) findAuthors(submissions []program.Submission) (authors []*identity) {
	known := map[accountKey]*identity{}
	for x := range l.accounts() {
		known[x.Account.key()] = x
	}
	var named []*identity
	for _, s := range submissions {
		entry := norm.NFC.String(text.Spell(s.Name))
		a := &account{Platform: s.HandIn.Platform, ID: s.HandIn.ID, Name: s.HandIn.Student}
		switch {
		case s.Kept && l.lineup.League:
			authors = append(authors, nil)
			continue
		case s.Kept:
			entry = withoutVersion(entry)
			a.Name = entry
		case a.isPlain():
			a.Name = allowedName(text.Spell(s.Name))
		}
		x := known[a.key()]
		if x == nil {
			x = l.add(&identity{Account: a})
			known[a.key()] = x
			if holder := l.byName[entry]; holder != nil && holder.Name != "" { // it is named after an entrant
				x.PartOf = holder.ID
			} else if s.Kept || l.inLineup[entry] { // it has played under its own name
				x.Name, named = entry, append(named, x)
			}
		}
		if order := s.HandIn.Order; order > 0 && !slices.Contains(x.Account.Files, order) {
			x.Account.Files = append(x.Account.Files, order)
		}
		x.Trusted, authors = false, append(authors, x)
	}
	l.adopt(named...)
	return authors
}

func twoHandIns(e *Entrant, a, b program.Submission) error {
	place := func(s program.Submission) string {
		if s.Source != nil {
			return s.Source.Path()
		}
		return s.Name
	}
	if e.Team != "" {
		return fmt.Errorf("the team %s has two different hand-ins, %s and %s: remove one or, if the roster's groups are not teams, empty that column", e.Team, place(a), place(b))
	}
	return fmt.Errorf("%s has two different hand-ins, %s and %s: remove one", e.Name, place(a), place(b))
}

// Deliver returns a delivery for the entrant whose bot a name is, or nil if it is the organiser's own.
func (l *Ledger) Deliver(name string, h HandIn) *Delivery {
	x := l.author(name)
	if x == nil {
		return nil
	}
	e := l.entrantOf[x]
	e.settleName()
	return &Delivery{HandIn: h, Entrant: e.Name, from: x}
}

// author is like find for the name of a bot, in which nothing is taken on trust.
func (l *Ledger) author(name string) *identity {
	name = norm.NFC.String(name)
	if x := l.byName[name]; x != nil || l.inLineup[name] {
		return x
	}
	plain := &account{Name: name}
	isNamed := func(x *identity) bool { return x.Account != nil && x.Account.Name == name }
	for _, found := range [][]*identity{l.index.rowsByID(plain), l.index.teamsOf(plain), l.index.rowsByName(plain), where(l.Identities, isNamed)} {
		if len(found) > 0 && !slices.ContainsFunc(found, func(x *identity) bool { return l.entrantOf[x] != l.entrantOf[found[0]] }) {
			return found[0]
		}
	}
	return nil
}

// Distrusts reports whether a bot of a name is other people's code, whoever names it.
func (l *Ledger) Distrusts(name string) bool {
	isStudent := func(x *identity) bool { return !x.Trusted && (x.Account != nil || x.Name != "") }
	if e := l.entrantOf[l.author(name)]; e != nil && slices.ContainsFunc(e.identities, isStudent) {
		return true
	}
	return slices.ContainsFunc(l.lineup.Bots, func(b entry) bool { return b.Submitted && b.Entrant == norm.NFC.String(name) })
}

// DeliverUpload is like [Ledger.Deliver] for a name under which an upload was accepted, and so is
// surely an entrant's.
func (l *Ledger) DeliverUpload(name string, h HandIn) *Delivery {
	if l.byName[name] == nil {
		l.meet(name, false)
	}
	l.byName[name].Trusted = false
	return l.Deliver(name, h)
}

package course

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// Find returns the entrant whom the organiser means by a name, or nil. That may be a name in the
// results, a public one, or a name or id on the roster or a platform.
func (l *Ledger) Find(name string) (*Entrant, error) {
	x, err := l.find(name)
	return l.entrantOf[x], err
}

// Resolve is like [Ledger.Find], but returns the name in the results. It keeps a final @N, and
// returns a name that it does not know as it is.
func (l *Ledger) Resolve(name string) (string, error) {
	if !l.manifest.IsLeague() && slices.Contains(l.manifest.Entrants(), name) {
		return name, nil
	}
	called := withoutVersion(name)
	e, err := l.Find(called)
	if e == nil {
		return name, err
	}
	return e.Name + name[len(called):], nil
}

func (l *Ledger) find(name string) (*identity, error) {
	name = norm.NFC.String(name)
	if x := l.byName[name]; x != nil || l.inManifest[name] {
		return x, nil
	}
	plain := &account{Name: name}
	isCalled := func(x *identity) bool {
		e := l.entrantOf[x]
		return x.ID == name || x == e.root && e.Public != "" && caseless(e.Public) == caseless(name)
	}
	hasAccount := func(x *identity) bool {
		a := x.Account
		return a != nil && (caseless(a.Name) == caseless(name) || caseless(a.ID) == caseless(name))
	}
	for _, found := range [][]*identity{
		where(l.Identities, isCalled), l.index.rowsByID(plain), l.index.teamsOf(plain), l.index.rowsByName(plain), where(l.Identities, hasAccount),
	} {
		names := map[string]bool{}
		for _, x := range found {
			names[l.entrantOf[x].Name] = true
		}
		if len(names) > 1 {
			return nil, fmt.Errorf("%q could be %s: name one of those", name, strings.Join(slices.Sorted(maps.Keys(names)), " or "))
		} else if len(found) > 0 {
			return found[0], nil
		}
	}
	return nil, nil
}

// findOrMeet is like find, but gives one of the organiser's own bots an identity, and fails
// rather than return nil.
func (l *Ledger) findOrMeet(name string) (*identity, error) {
	x, err := l.find(name)
	if name = norm.NFC.String(name); x == nil && l.inManifest[name] {
		return l.meet(name, true), nil
	} else if x == nil && err == nil {
		return nil, l.Unknown(name)
	}
	return x, err
}

// meet adds an identity that is only a name.
func (l *Ledger) meet(name string, trusted bool) *identity {
	x := l.add(&identity{Account: &account{Name: name}, Name: name, Trusted: trusted})
	l.adopt(x)
	l.resolve()
	return x
}

// Unknown returns the error for a name that is nobody's.
func (l *Ledger) Unknown(name string) error {
	return fmt.Errorf("%s has no entrant named %q%s", l.dir, name, l.suggest(name))
}

func (l *Ledger) suggest(name string) string {
	names := l.manifest.Entrants()
	for _, e := range l.entrants {
		names = append(names, e.Name)
	}
	if slices.Contains(names, name) {
		return ""
	}
	return text.Suggest(name, names)
}

// Join makes two entrants one, and returns them. The hand-ins, tokens and games of both are theirs.
func (l *Ledger) Join(first, second string) (*Entrant, error) {
	a, err := l.findOrMeet(first)
	if err != nil {
		return nil, err
	}
	b, err := l.findOrMeet(second)
	if err != nil {
		return nil, err
	}
	if l.entrantOf[b].Members != nil {
		a, b = b, a
	}
	whole, part := l.entrantOf[a], l.entrantOf[b]
	switch {
	case whole == part:
		return whole, nil
	case part.Members != nil:
		return nil, fmt.Errorf("%s and %s are both on the roster: to make them a team, give them one group there", first, second)
	case l.isAnchor(whole.Name) || l.isAnchor(part.Name):
		return nil, errors.New("an anchor must not change, so it cannot be joined")
	case (!l.manifest.IsLeague() || l.manifest.IsFinals()) && whole.hasBot() && part.hasBot():
		return nil, fmt.Errorf("%s and %s have both played here, and a tournament has one bot for each entrant: remove one, and play it in another folder", first, second)
	}
	part.root.PartOf, part.root.Joined = l.person(a).ID, true
	l.resolve()
	return l.entrantOf[a], nil
}

// isAnchor reports whether a name is that of a league's anchor.
func (l *Ledger) isAnchor(name string) bool {
	return l.manifest.IsLeague() && l.inManifest[name] && slices.ContainsFunc(l.manifest.Bots, func(b rundir.Bot) bool { return b.Anchor && b.EntrantName() == name })
}

func (e *Entrant) hasBot() bool {
	return slices.ContainsFunc(e.ledger.manifest.Bots, func(b rundir.Bot) bool { return withoutVersion(b.EntrantName()) == e.Name })
}

// Split undoes a join, or a match by name. It takes the name or id of the account that was joined
// to an entrant, and returns the two that there now are.
func (l *Ledger) Split(name string) (part, rest *Entrant, err error) {
	x, err := l.findOrMeet(name)
	if err != nil {
		return nil, nil, err
	}
	lineage := slices.Collect(l.lineage(x))
	if i := slices.IndexFunc(lineage, func(above *identity) bool { return above.Joined }); i >= 0 {
		x, lineage = lineage[i], lineage[i:]
	}
	if x.PartOf == "" || x.Account == nil && !x.Joined {
		return nil, nil, fmt.Errorf("%s has not been joined to anyone: name the hand-in that has", name)
	}
	whole := l.entrantOf[x]
	for _, other := range whole.identities { // What has since come under a joined name goes with it.
		if x.Joined && x.Account != nil && other.Account != nil && other.Account.Name == x.Account.Name && !slices.Contains(lineage, other) {
			other.PartOf = x.ID
		}
	}
	x.PartOf, x.Joined, x.Doubtful = "", false, x.Doubtful || !x.Joined
	if l.resolve(); l.entrantOf[x] == l.entrantOf[lineage[1]] {
		return nil, nil, fmt.Errorf("%s has the id or the team of %s: change that in the roster", name, whole.Name)
	}
	return l.entrantOf[x], l.entrantOf[lineage[1]], nil
}

package course

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/program/class"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Delivery is a hand-in on its way into the ledger. Before [Ledger.Record], the caller gives
// it a verdict, and its bot unless that is [Broken].
type Delivery struct {
	HandIn
	Entrant string
	Bot     tournament.Bot

	from *identity
}

// IsTeam reports whether a platform's name for an author is that of a team on the roster.
func (l *Ledger) IsTeam(name string) bool { return l.index.teams[fold(name)] != nil }

// Enrol finds out whose the submissions are, and names each after its entrant. It drops the
// further copies of a team's hand-in. A kept version keeps its name, and is no delivery.
func (l *Ledger) Enrol(submissions []class.Submission) (named []class.Submission, deliveries []*Delivery, err error) {
	authors := l.findAuthors(submissions)
	l.index = newIndex(l.Identities)
	l.doubt(where(authors, func(x *identity) bool { return x != nil }))
	l.resolve()

	// Copying a download renews the dates of its files, so those of one that has been here before
	// prove nothing. That cannot happen to the dates in a platform's archive, or to a clone that is pulled.
	isNew := l.isNewDownload(submissions)
	first := map[*Entrant]class.Submission{}
	for i, s := range submissions {
		e := l.entrantOf[authors[i]]
		if s.Kept {
			named = append(named, s)
			continue
		} else if earlier, repeated := first[e]; repeated && e.Team != "" && earlier.Mark.Files == s.Mark.Files {
			continue
		} else if repeated {
			return nil, nil, twoHandIns(e, earlier, s)
		}
		first[e], s.Name = s, e.Name
		named = append(named, s)
		h := HandIn{Source: cmp.Or(s.HandIn.Platform, Folder), Account: s.HandIn.ID, Order: s.HandIn.Order, Late: s.HandIn.Late, Files: s.Mark.Files, Time: s.Mark.Time}
		if isNew || h.Source == github || s.Mark.Archived && h.Source != Folder {
			h.see(h.Time)
		}
		deliveries = append(deliveries, &Delivery{HandIn: h, Entrant: e.Name, from: authors[i]})
	}
	if l.isPrivate() { // The order of the games would tell the order of the names.
		slices.SortStableFunc(named, func(a, b class.Submission) int { return strings.Compare(a.Mark.Files, b.Mark.Files) })
		slices.SortStableFunc(deliveries, func(a, b *Delivery) int { return strings.Compare(a.Files, b.Files) })
	}
	return named, deliveries, nil
}

func (l *Ledger) isNewDownload(submissions []class.Submission) bool {
	var files []string
	for _, s := range submissions {
		files = append(files, s.Name+" "+s.Mark.Files)
	}
	hash := fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(files, "\n"))))
	if files == nil || slices.Contains(l.Downloads, hash) {
		return false
	}
	l.Downloads = append(l.Downloads, hash)
	return true
}

// findAuthors returns the identity of each submission, and adds those that are new.
func (l *Ledger) findAuthors(submissions []class.Submission) (authors []*identity) {
	known := map[accountKey]*identity{}
	for x := range l.accounts() {
		known[x.Account.key()] = x
	}
	var named []*identity
	for _, s := range submissions {
		entry := norm.NFC.String(text.Spell(s.Name))
		a := &account{Platform: s.HandIn.Platform, ID: s.HandIn.ID, Name: s.HandIn.Student}
		switch {
		case s.Kept && l.manifest.IsLeague():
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
			switch holder := l.byName[entry]; {
			case l.isAnchor(entry): // The entry then needs another name.
			case holder != nil && holder.Name != "":
				x.PartOf = holder.ID
			case s.Kept || l.inManifest[entry]: // It has played under its own name.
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

func twoHandIns(e *Entrant, a, b class.Submission) error {
	place := func(s class.Submission) string {
		if s.Source != nil {
			return s.Source.Path()
		}
		return s.Name
	}
	if e.Team != "" {
		return fmt.Errorf("the team %s has two different hand-ins, %s and %s: remove one or, if the roster's groups are not teams, empty that column", e.Team, place(a), place(b))
	}
	return fmt.Errorf("%s has two hand-ins, %s and %s: remove or rename one", e.Name, place(a), place(b))
}

// Deliver returns a delivery for the entrant whom a bot is named after, or nil if it is the
// organiser's own.
func (l *Ledger) Deliver(name string, h HandIn) (*Delivery, error) {
	x, err := l.find(name)
	if x == nil {
		return nil, err
	}
	return l.deliver(x, h), nil
}

// deliver gives the hand-in to the student, and not to any of their accounts, which a split may take away.
func (l *Ledger) deliver(x *identity, h HandIn) *Delivery {
	e := l.entrantOf[x]
	e.settleName()
	return &Delivery{HandIn: h, Entrant: e.Name, from: l.person(x)}
}

// Distrusts reports whether a bot of a name is other people's code, whoever names it. In a
// tournament, being named after a row of the roster is not enough.
func (l *Ledger) Distrusts(name string) bool {
	isStudent := func(x *identity) bool {
		return !x.Trusted && (l.manifest.IsLeague() || x.Account != nil || x.Name != "")
	}
	if e, err := l.Find(name); err != nil || e != nil && slices.ContainsFunc(e.identities, isStudent) {
		return true
	}
	return slices.ContainsFunc(l.manifest.Bots, func(b rundir.Bot) bool { return b.Submitted && b.EntrantName() == norm.NFC.String(name) })
}

// DeliverUpload is like [Ledger.Deliver] for a name under which an upload was accepted, and so is
// surely an entrant's.
func (l *Ledger) DeliverUpload(name string, h HandIn) *Delivery {
	if l.byName[name] == nil {
		l.meet(name, false)
	}
	l.byName[name].Trusted = false
	return l.deliver(l.byName[name], h)
}

// Uploader returns the present name of the entrant who has an upload, given the name under which
// it was accepted.
func (l *Ledger) Uploader(id, name string) string {
	if e := cmp.Or(l.uploaders[id], l.Entrant(name)); e != nil {
		return e.Name
	}
	return name
}

package course

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
)

type entry = tournament.Entry

// adopt gives identities a hand-in for each thing that the league holds under their names, and
// that the ledger does not account for.
func (l *Ledger) adopt(identities ...*identity) {
	if !l.lineup.League || identities == nil {
		return
	}
	recorded, byName := map[string]bool{}, map[string]*identity{} // the versions and causes
	newest := map[*identity]time.Time{}                           // by root
	for _, x := range l.Identities {
		for _, h := range x.HandIns {
			recorded[h.Version], recorded[l.root(x).ID+h.Cause] = true, true
			if h.Time.After(newest[l.root(x)]) {
				newest[l.root(x)] = h.Time
			}
		}
	}
	for _, x := range identities {
		byName[x.Name] = x
	}
	for _, b := range l.lineup.Bots {
		x := byName[b.Entrant]
		if x == nil || recorded[b.ID] {
			continue
		}
		h := &HandIn{Undated: true, Verdict: Sound, Version: b.ID}
		if b.Current {
			h.Time = newest[l.root(x)]
			l.number(x, h)
		} else {
			x.HandIns = append(x.HandIns, h)
		}
	}
	for _, a := range l.lineup.Absent {
		if x := byName[a.Name]; x != nil && !recorded[l.root(x).ID+a.Cause] {
			l.number(x, &HandIn{Time: newest[l.root(x)], Undated: true, Verdict: Broken, Cause: a.Cause})
		}
	}
}

// present returns the entrant's version in the league as it stands, or the zero entry.
func (e *Entrant) present() (present entry) {
	for _, h := range e.handIns {
		if b := e.ledger.versions[h.Version]; b.Current && (present.ID == "" || present.Retired || !b.Retired) {
			present = b
		}
	}
	return present
}

// IsRetired reports whether the organiser has taken the entrant out of the league.
func (e *Entrant) IsRetired() bool { return e.present().Retired }

func (e *Entrant) assignment() league.Assignment {
	a := league.Assignment{Entrant: e.Name, Retired: e.IsRetired(), Problem: e.problem()}
	if h := e.Counts(); h != nil {
		a.Plays = h.Version
	}
	for _, h := range e.handIns {
		if h.Version != "" {
			a.Versions = append(a.Versions, h.Version)
		}
	}
	for _, x := range e.identities {
		if x.Name != "" && x.Name != e.Name {
			a.Formerly = append(a.Formerly, x.Name)
		}
	}
	if a.Retired || e.present().Anchor {
		a.Problem = ""
	}
	return a
}

// unsettled returns what the league must change to agree with the ledger. The returning are
// entrants who are no longer retired.
func (l *Ledger) unsettled(returning map[string]bool) (changes []league.Assignment) {
	problems := map[string]string{}
	for _, a := range l.lineup.Absent {
		problems[a.Name] = a.Cause
	}
	for _, e := range l.entrants {
		a := e.assignment()
		a.Retired = a.Retired && !returning[e.Name]
		differs := func(id string) bool {
			b := l.versions[id]
			return b.Entrant != e.Name || b.Current != (id == a.Plays) || b.Current && b.Retired != a.Retired
		}
		hasProblem := func(name string) bool { return problems[name] != "" }
		if l.lineup.League && (slices.ContainsFunc(a.Versions, differs) || problems[e.Name] != a.Problem || slices.ContainsFunc(a.Formerly, hasProblem)) {
			changes = append(changes, a)
		}
	}
	return changes
}

// IsSettled is false while the league plays other versions than the ledger gives, as one that an
// earlier release has left may. Any [Edit] settles it.
func (l *Ledger) IsSettled() bool { return l.unsettled(nil) == nil }

// settle saves the ledger, and then has the league follow it.
func (l *Ledger) settle(ctx context.Context, returning map[string]bool) error {
	if err := l.Save(); err != nil {
		return err
	}
	changes := l.unsettled(returning)
	if changes == nil {
		return nil
	}
	season, err := league.Open(l.dir)
	if err != nil {
		return err
	}
	if err := season.Assign(ctx, changes); err != nil {
		return err
	}
	err = l.readLineup()
	l.gather()
	return err
}

// commit is like settle, and adds to the news what that has changed.
func (l *Ledger) commit(ctx context.Context) error {
	before := l.lineup.Bots
	if err := l.settle(ctx, nil); err != nil {
		return err
	}
	for _, was := range before {
		if now := l.versions[was.ID]; now.Entrant != was.Entrant {
			l.news = append(l.news, fmt.Sprintf("%s@%d is now %s@%d, with its games.", was.Entrant, was.Version, now.Entrant, now.Version))
		}
	}
	for _, was := range before {
		if now := l.versions[was.ID]; now.Current && (!was.Current || now.Entrant != was.Entrant) {
			l.news = append(l.news, fmt.Sprintf("%s plays version %d, their newest sound hand-in.", now.Entrant, now.Version))
		}
	}
	return nil
}

// Judged returns the verdict on the entrant's version with a digest, if they have one.
func (e *Entrant) Judged(digest string) (verdict Verdict, cause string, found bool) {
	for _, h := range e.handIns {
		if h.Version != "" && e.ledger.versions[h.Version].Digest == digest {
			return h.Verdict, h.Cause, true
		}
	}
	return "", "", false
}

// Note records the deliveries of a tournament, whose run keeps the bots. If its students have
// no public names yet, those are drawn by all its bots' digests. So the same run gives the same
// names, and nobody who lacks the bots can tell whose they are.
func (l *Ledger) Note(bots []tournament.Bot, deliveries []*Delivery) {
	for _, d := range deliveries {
		d.Version = d.Bot.Digest
		l.record(d)
	}
	if l.Secret == "" {
		for _, b := range bots {
			l.seed += b.Digest
		}
		for _, x := range l.Identities {
			x.Public = ""
		}
	}
	l.gather()
}

// Record enters deliveries in the league, one at most for each entrant, and says what became of
// each. It is for use within an [Edit].
func (l *Ledger) Record(ctx context.Context, deliveries []*Delivery) (changes []league.Change, err error) {
	entrants := map[string]bool{}
	for _, d := range deliveries {
		if entrants[d.Entrant] {
			return nil, fmt.Errorf("two bots would both be the entrant %q: add them one at a time", d.Entrant)
		}
		entrants[d.Entrant] = true
	}
	if err := l.commit(ctx); err != nil { // a name is settled before anything is kept under it
		return nil, err
	}
	known := l.versions
	if err := l.keep(ctx, deliveries); err != nil {
		return nil, err
	}
	before, recorded := make([]entry, len(deliveries)), make([]*HandIn, len(deliveries))
	for i, d := range deliveries {
		before[i], recorded[i] = l.entrantOf[d.from].present(), l.record(d)
	}
	l.gather()
	returning := map[string]bool{}
	for i, d := range deliveries {
		counts := l.entrantOf[d.from].Counts()
		returning[d.Entrant] = counts == recorded[i] && d.Version != "" && (d.Version != before[i].ID || d.Source == Organiser)
	}
	if err := l.settle(ctx, returning); err != nil {
		return nil, err
	}
	for i, d := range deliveries {
		changes = append(changes, l.entrantOf[d.from].describe(d, recorded[i], before[i], known[d.Version].ID == ""))
	}
	return changes, nil
}

// keep gives a version to each delivery that could ever play.
func (l *Ledger) keep(ctx context.Context, deliveries []*Delivery) error {
	deliveries = where(deliveries, func(d *Delivery) bool {
		counts := l.entrantOf[d.from].Counts()
		return d.Version == "" && (d.Verdict == Sound || d.Verdict == Forfeits && (counts == nil || counts.Verdict == Forfeits))
	})
	if len(deliveries) == 0 {
		return nil
	}
	var bots []tournament.Bot
	for _, d := range deliveries {
		d.Bot.Name = d.Entrant
		bots = append(bots, d.Bot)
	}
	season, err := league.Open(l.dir)
	if err != nil {
		return err
	}
	receipts, err := season.Keep(ctx, bots)
	if err != nil {
		return err
	}
	for i, d := range deliveries {
		if d.Version = receipts[i].ID; d.Version == "" {
			d.Verdict, d.Cause = Broken, receipts[i].Cause
		}
	}
	return l.readLineup()
}

// describe says what became of a delivery, given the version that played before it.
func (e *Entrant) describe(d *Delivery, recorded *HandIn, before entry, isNew bool) league.Change {
	now := e.present()
	c := league.Change{Name: e.Name, Cause: d.Cause, Kept: e.ledger.versions[d.Version].Version}
	if !now.Retired {
		c.Version = now.Version
	}
	switch {
	case d.Version == "" && (recorded == e.newest() || recorded == e.Counts() || c.Version == 0):
		c.Outcome = league.Refused
	case now.Retired, d.Version == now.ID && before == now:
		c.Outcome = league.Unchanged
	case d.Version != now.ID:
		c.Outcome = league.Superseded
	case before.Retired:
		c.Outcome = league.Returned
	case isNew:
		c.Outcome = league.NewVersion
	default:
		c.Outcome = league.Restored
	}
	return c
}

// Choose has one of an entrant's versions play, until they hand in another. It is for use within
// an [Edit], and reports whether there is such a version.
func (l *Ledger) Choose(ctx context.Context, entrant string, version int, now time.Time) (found bool, err error) {
	if err := l.commit(ctx); err != nil { // which may number the versions anew
		return false, err
	}
	d := l.Deliver(entrant, HandIn{Source: choice, Time: now.UTC(), Verdict: Sound})
	if d == nil || version < 1 {
		return false, nil
	}
	e := l.entrantOf[d.from]
	i := slices.IndexFunc(e.handIns, func(h *HandIn) bool { return e.Version(h) == version })
	if i < 0 {
		return false, nil
	}
	d.Version = e.handIns[i].Version
	for _, x := range e.identities { // a later choice leaves no use for an earlier one
		x.HandIns = slices.DeleteFunc(x.HandIns, func(h *HandIn) bool { return h.Source == choice })
	}
	l.gather()
	_, err = l.Record(ctx, []*Delivery{d})
	return true, err
}

// Retire takes entrants out of the league, by their names in the results. It is for use within an [Edit].
func (l *Ledger) Retire(ctx context.Context, names ...string) error {
	season, err := league.Open(l.dir)
	if err != nil {
		return err
	}
	if err := l.commit(ctx); err != nil {
		return err
	}
	if err := season.Retire(ctx, names...); err != nil {
		return err
	}
	for _, name := range names {
		if e := l.Entrant(name); e != nil && e.newest() != nil {
			e.newest().Cause = "" // or the results would list it again
		}
	}
	err = l.readLineup()
	l.gather()
	return err
}

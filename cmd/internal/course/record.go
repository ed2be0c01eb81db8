package course

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/rundir"
)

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
	if err := l.commit(ctx); err != nil { // A name is settled before anything is kept under it.
		return nil, err
	}
	known := l.versions
	if err := l.keep(ctx, deliveries); err != nil {
		return nil, err
	}
	before, recorded := make([]rundir.Bot, len(deliveries)), make([]*HandIn, len(deliveries))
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
		e := l.entrantOf[d.from]
		isKept := d.isDownloaded() && e.HasVersion(d.Bot.Digest)
		return d.Verdict == Sound || d.Verdict == Forfeits && (isKept || e.Counts() == nil || e.Counts().Verdict == Forfeits)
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
	receipts, err := season.Keep(ctx, bots, l.salt(deliveries)...)
	if err != nil {
		return err
	}
	for i, d := range deliveries {
		if d.Version = receipts[i].ID; d.Version == "" {
			d.Verdict, d.Cause = Broken, receipts[i].Cause
		}
	}
	return l.readManifest()
}

// describe says what became of a delivery, given the version that played before it.
func (e *Entrant) describe(d *Delivery, recorded *HandIn, before rundir.Bot, isNew bool) league.Change {
	now := e.present()
	c := league.Change{Name: e.Name, Cause: d.Cause, Kept: e.ledger.versions[d.Version].Version}
	if !now.IsRetired() {
		c.Version = now.Version
	}
	switch {
	case d.Version == "" && (recorded == e.newest() || recorded == e.Counts() || c.Version == 0), recorded == e.newest() && e.problem() != "":
		c.Outcome = league.Refused
	case now.IsRetired(), d.Version == now.ID && before == now:
		c.Outcome = league.Unchanged
	case d.Version != now.ID:
		c.Outcome = league.Superseded
	case before.IsRetired():
		c.Outcome = league.Returned
	case isNew:
		c.Outcome = league.NewVersion
	default:
		c.Outcome = league.Restored
	}
	return c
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
			l.seed = append(l.seed, b.Digest...)
		}
		for _, x := range l.Identities {
			x.Public = ""
		}
	}
	l.gather()
}

// mostChoices is how many of an entrant's are kept, as the finals may take an earlier day's.
const mostChoices = 100

// Choose has one of an entrant's versions play, until they hand in another. It is for use within
// an [Edit], and reports whether there is such a version.
func (l *Ledger) Choose(ctx context.Context, entrant string, version int, now time.Time) (found bool, err error) {
	if err := l.commit(ctx); err != nil { // That may number the versions anew.
		return false, err
	}
	e := l.Entrant(entrant)
	if e == nil || version < 1 {
		return false, nil
	}
	i := slices.IndexFunc(e.handIns, func(h *HandIn) bool { return e.Version(h) == version })
	if i < 0 {
		return false, nil
	}
	d := l.deliver(e.root, HandIn{Source: choice, Time: now.UTC(), Verdict: Sound, Version: e.handIns[i].Version})
	if choices := where(e.handIns, func(h *HandIn) bool { return h.Source == choice }); len(choices) >= mostChoices {
		for _, x := range e.identities {
			x.HandIns = slices.DeleteFunc(x.HandIns, func(h *HandIn) bool { return h == choices[0] })
		}
	}
	l.record(d)
	l.gather()
	return true, nil
}

// Judged returns the verdict on the entrant's version with a digest, if that has been checked.
func (e *Entrant) Judged(digest string) (verdict Verdict, cause string, found bool) {
	for _, h := range e.handIns {
		if h.Files != "" && h.Version != "" && e.ledger.digest(h) == digest {
			return h.Verdict, h.Cause, true
		}
	}
	return "", "", false
}

// HasVersion reports whether any of the entrant's versions has a digest.
func (e *Entrant) HasVersion(digest string) bool {
	return slices.ContainsFunc(e.handIns, func(h *HandIn) bool { return h.Version != "" && e.ledger.digest(h) == digest })
}

// aMoment is how far apart the dates of two downloads may be, in either order, if they were copied
// together. They then count in the order of arrival.
const aMoment = 2 * time.Second

// record adds a delivery's hand-in, unless the entrant has it already, and returns theirs.
func (l *Ledger) record(d *Delivery) *HandIn {
	e, h := l.entrantOf[d.from], d.HandIn
	if known := e.findSame(&h); known != nil {
		l.seeAgain(e, known, d)
		return known
	}
	for _, other := range e.handIns {
		if gap := other.Time.Sub(d.Time); other.isDownloaded() && h.isDownloaded() && gap < aMoment && other.Time.After(h.Time) {
			h.Time = other.Time
		}
		if other.Time.Before(h.Time) { // Only the newest is shown whole.
			other.Cause = firstLine(other.Cause)
		}
	}
	holder := d.from
	if l.isMember(holder) { // What a team hands in stays with it.
		holder = e.root
	}
	l.number(holder, &h)
	e.handIns = append(e.handIns, &h)
	return &h
}

func (l *Ledger) number(holder *identity, h *HandIn) {
	l.HandIns++
	h.Number, holder.HandIns = l.HandIns, append(holder.HandIns, h)
}

// findSame returns the entrant's hand-in that a new one only repeats, or nil.
func (e *Entrant) findSame(h *HandIn) *HandIn {
	hasVersion := func(known *HandIn) bool {
		isUnmarked := known.Files == "" // It is from before hand-ins were recorded.
		return h.isDownloaded() && known.isDownloaded() && known.Number > 0 && h.Version != "" && e.ledger.digest(known) == e.ledger.digest(h) &&
			(isUnmarked || known.Source == h.Source && known.Order == h.Order)
	}
	for _, isSame := range []func(*HandIn) bool{h.hasFilesOf, hasVersion} {
		if i := slices.IndexFunc(e.handIns, isSame); i >= 0 {
			return e.handIns[i]
		}
	}
	return nil
}

// seeAgain learns what a further download shows of a hand-in.
func (l *Ledger) seeAgain(e *Entrant, known *HandIn, d *Delivery) {
	if d.Time.After(known.Time) && !slices.ContainsFunc(known.Seen, d.Time.Before) {
		known.Late = d.Late
	} else if known.Time.Sub(d.Time) >= aMoment {
		known.Time = d.Time
	}
	known.see(d.Seen...)
	known.Source, known.Account, known.Files, known.Order = d.Source, d.Account, d.Files, d.Order
	if d.Version == "" && known.Version != "" { // A fault of today's takes nothing away.
		return
	}
	isTwin := l.digest(known) == l.digest(&d.HandIn)
	if known.Version != "" && isTwin && slices.ContainsFunc(e.handIns, func(h *HandIn) bool { return h.Version == d.Version }) {
		d.Version = known.Version // A join has brought two together.
	}
	if known.Version != "" && known.Version != d.Version && l.manifest.IsLeague() { // The same files were built another way.
		e.root.HandIns = append(e.root.HandIns, &HandIn{Source: known.Source, Late: known.Late, Undated: true, Verdict: known.Verdict, Version: known.Version})
	}
	known.Verdict, known.Cause, known.Version = d.Verdict, d.Cause, d.Version
}

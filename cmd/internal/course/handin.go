package course

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// The sources of a hand-in, besides the platforms.
const (
	Folder    = "folder" // a plain entry of a class
	Upload    = "upload"
	Organiser = "organiser" // who named the bot
	choice    = "choice"    // of an earlier version, by its entrant
)

// A Verdict says whether a hand-in can play.
type Verdict string

// The verdicts.
const (
	Sound    Verdict = "sound"
	Forfeits Verdict = "forfeits" // it starts, but forfeits every game of the check
	Broken   Verdict = "broken"   // it does not build or start
)

// A HandIn is one thing that an entrant has handed in, however often it has been added.
type HandIn struct {
	Number  int    `json:"number"`           // in the order of arrival; 0 for a version that never counted
	Source  string `json:"source,omitempty"` // "" if that is not known
	Account string `json:"account,omitempty"`
	Files   string `json:"files,omitempty"` // a hash of them, or an upload's id
	Order   int64  `json:"order,omitempty"` // as in [program.HandIn]
	Late    bool   `json:"late,omitempty"`  // as Canvas marks it

	Time    time.Time `json:"time,omitzero"`     // by which it had been handed in
	Undated bool      `json:"undated,omitempty"` // the time only places it among the others
	Seen    time.Time `json:"seen,omitzero"`     // of the latest archive that had it

	Verdict Verdict `json:"verdict"`
	Cause   string  `json:"cause,omitempty"`   // why it is not sound
	Version string  `json:"version,omitempty"` // in a league, the id of its version; in a tournament, its digest
}

// giveHandIns gives each entrant those of all their identities, oldest first. A version that two
// entrants have handed in, as a team and one who has left it may, stays with the first.
func (l *Ledger) giveHandIns() {
	owners := map[string]*Entrant{}
	for _, x := range l.Identities {
		e := l.entrantOf[x]
		for _, h := range x.HandIns {
			if l.lineup.League && h.Version != "" {
				if owners[h.Version] = cmp.Or(owners[h.Version], e); owners[h.Version] != e || l.versions[h.Version].ID == "" {
					continue
				}
			}
			e.handIns = append(e.handIns, h)
		}
	}
	for _, e := range l.entrants {
		shareTimes(e.handIns)
		sortHandIns(e.handIns)
	}
}

// shareTimes is for a hand-in that was recorded for several identities, before they were known to
// be one. It was there as soon as any had it.
func shareTimes(all []*HandIn) {
	downloaded := where(all, (*HandIn).isDownloaded)
	for _, h := range downloaded {
		for _, other := range downloaded {
			if h.hasFilesOf(other) && other.Time.Before(h.Time) {
				h.Time = other.Time
			}
		}
	}
}

func (h *HandIn) hasFilesOf(other *HandIn) bool {
	return h.Source == other.Source && h.Order == other.Order && h.Files == other.Files && h.Files != ""
}

// sortHandIns puts them in the order in which they were handed in. That is the order of their
// times, except that Canvas's own order overrules those.
func sortHandIns(all []*HandIn) {
	times := map[*HandIn]time.Time{}
	for _, h := range all {
		times[h] = h.Time
		// Files that a platform has again, after others, were handed in again.
		if h.Order == 0 && h.Seen.After(h.Time) && slices.ContainsFunc(all, func(other *HandIn) bool {
			return other.Source == h.Source && other.Time.After(h.Time) && other.Time.Before(h.Seen)
		}) {
			times[h] = h.Seen
		}
	}
	ordered := where(all, func(h *HandIn) bool { return h.Order > 0 })
	slices.SortStableFunc(ordered, func(a, b *HandIn) int { return cmp.Or(cmp.Compare(a.Order, b.Order), a.Number-b.Number) })
	for _, h := range ordered {
		for _, other := range ordered {
			if other.Order >= h.Order && other.Time.Before(times[h]) {
				times[h] = other.Time
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *HandIn) int { return cmp.Or(times[a].Compare(times[b]), a.Number-b.Number) })
	for i, h := range all {
		if h.Order > 0 {
			all[i], ordered = ordered[0], ordered[1:]
		}
	}
}

// HandIns returns all that the entrant has handed in, oldest first.
func (e *Entrant) HandIns() []*HandIn { return e.handIns }

// Counts returns the hand-in that plays, or nil. It is the newest sound one or, if none is
// sound, the newest that starts.
func (e *Entrant) Counts() *HandIn {
	for _, verdict := range []Verdict{Sound, Forfeits} {
		for _, h := range slices.Backward(e.handIns) {
			if h.Verdict == verdict && h.Version != "" {
				return h
			}
		}
	}
	return nil
}

func (e *Entrant) newest() *HandIn {
	if len(e.handIns) == 0 {
		return nil
	}
	return e.handIns[len(e.handIns)-1]
}

// problem says why the newest hand-in is not the one that plays, or is "".
func (e *Entrant) problem() string {
	if newest := e.newest(); newest != nil && newest != e.Counts() {
		return newest.Cause
	}
	return ""
}

// Version returns the number of a hand-in's version in a league, or 0.
func (e *Entrant) Version(h *HandIn) int {
	if h == nil {
		return 0
	}
	return e.ledger.versions[h.Version].Version
}

// Graded returns the hand-in that a result describes: the first in which the entrant handed in
// the files of a league's version or, given 0, of the one that counts. If nothing plays it is
// the newest, and nil if there is none.
func (e *Entrant) Graded(version int) *HandIn {
	graded := e.Counts()
	for _, h := range e.handIns {
		if version > 0 && e.Version(h) == version {
			graded = h
		}
	}
	if graded == nil {
		return e.newest()
	}
	digest := func(h *HandIn) string { return cmp.Or(e.ledger.versions[h.Version].Digest, h.Version) }
	same := where(e.handIns, func(h *HandIn) bool { return digest(h) == digest(graded) })
	for _, isTelling := range []func(*HandIn) bool{
		func(h *HandIn) bool {
			return h.Number > 0 && !slices.Contains([]string{Organiser, choice, ""}, h.Source)
		},
		func(h *HandIn) bool { return h.Source != choice && h.Source != "" },
	} {
		if i := slices.IndexFunc(same, isTelling); i >= 0 {
			return same[i]
		}
	}
	return same[0]
}

// record adds a delivery's hand-in, unless the entrant has it already, and returns theirs.
func (l *Ledger) record(d *Delivery) *HandIn {
	e, h := l.entrantOf[d.from], d.HandIn
	if known := e.findSame(&h); known != nil {
		l.seeAgain(e, known, d)
		return known
	}
	if newest := e.newest(); newest != nil && newest.Version == h.Version && h.Version != "" && newest.Verdict == h.Verdict && h.Files == "" {
		return newest // choosing what plays anyway changes nothing
	}
	for _, other := range e.handIns {
		// Copying two downloads at once leaves their times a moment apart, in either order.
		if gap := other.Time.Sub(d.Time); other.isDownloaded() && h.isDownloaded() && gap < 2*time.Second && other.Time.After(h.Time) {
			h.Time = other.Time
		}
		if other.Time.Before(h.Time) { // only the newest is shown whole
			other.Cause, _, _ = strings.Cut(other.Cause, "\n")
		}
	}
	holder := d.from
	if l.isMember(holder) { // what a team hands in stays with it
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

func (h *HandIn) isDownloaded() bool {
	return !slices.Contains([]string{Upload, Organiser, choice}, h.Source)
}

// findSame returns the entrant's hand-in that a new one only repeats, or nil.
func (e *Entrant) findSame(h *HandIn) *HandIn {
	hasVersion := func(known *HandIn) bool {
		isUnmarked := known.Files == "" && known.Number > 0 // it is from before hand-ins were recorded
		return h.isDownloaded() && known.isDownloaded() && h.Version != "" && known.Version == h.Version &&
			(isUnmarked || known.Source == h.Source && known.Order == h.Order && known.Number > 0)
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
	if d.Time.After(known.Time) && !d.Time.Before(known.Seen) {
		known.Late = d.Late
		if d.archived {
			known.Seen = d.Time
		}
	} else if known.Time.Sub(d.Time) >= 2*time.Second {
		if d.archived && known.Seen.IsZero() {
			known.Seen = known.Time
		}
		known.Time = d.Time
	}
	known.Source, known.Account, known.Files, known.Order = d.Source, d.Account, d.Files, d.Order
	if d.Version == "" && known.Version != "" { // a fault of today's takes nothing away
		return
	}
	isTwin := l.versions[known.Version].Digest == l.versions[d.Version].Digest
	if known.Version != "" && isTwin && slices.ContainsFunc(e.handIns, func(h *HandIn) bool { return h.Version == d.Version }) {
		d.Version = known.Version // of two that a join has brought together
	}
	if known.Version != "" && known.Version != d.Version && l.lineup.League { // the same files were built another way
		e.root.HandIns = append(e.root.HandIns, &HandIn{Source: known.Source, Late: known.Late, Undated: true, Verdict: known.Verdict, Version: known.Version})
	}
	known.Verdict, known.Cause, known.Version = d.Verdict, d.Cause, d.Version
}

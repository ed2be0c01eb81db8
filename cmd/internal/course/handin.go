package course

import (
	"cmp"
	"slices"
	"time"
)

// The sources of a hand-in, besides the platforms.
const (
	Folder    = "folder" // It is a plain entry of a class.
	Upload    = "upload"
	Organiser = "organiser" // The organiser named the bot.
	choice    = "choice"    // The entrant chose an earlier version.
)

// A Verdict says whether a hand-in can play.
type Verdict string

// The verdicts.
const (
	Sound    Verdict = "sound"
	Forfeits Verdict = "forfeits" // It starts, but forfeits every game of the check.
	Broken   Verdict = "broken"   // It does not build or start.
)

// A HandIn is one thing that an entrant has handed in, however often it has been added.
type HandIn struct {
	Number  int    `json:"number"`           // It gives the order of arrival, and is 0 for a version that never counted.
	Source  string `json:"source,omitempty"` // It is "" if that is not known.
	Account string `json:"account,omitempty"`
	Files   string `json:"files,omitempty"` // It is a hash of them, or an upload's id.
	Order   int64  `json:"order,omitempty"` // It is as in [class.HandIn].
	Late    bool   `json:"late,omitempty"`  // It is as Canvas marks it.

	Time    time.Time   `json:"time,omitzero"`     // It had been handed in by then.
	Undated bool        `json:"undated,omitempty"` // The time only places it among the others.
	Seen    []time.Time `json:"seen,omitempty"`    // These are the dates of the downloads that had it, in order.

	Verdict Verdict `json:"verdict"`
	Cause   string  `json:"cause,omitempty"`   // It says why it is not sound.
	Retired bool    `json:"retired,omitempty"` // Its entrant was retired before they had any version.
	Version string  `json:"version,omitempty"` // It is its version's id in a league, and its digest in a tournament.
}

// giveHandIns gives each entrant those of all their identities, oldest first. A version that two
// entrants have handed in, as a team and one who has left it may, stays with the team.
func (l *Ledger) giveHandIns() {
	isTeams := func(x *identity) bool { return l.person(x).Team != "" }
	owners := map[string]*Entrant{}
	l.uploaders = map[string]*Entrant{}
	for _, x := range slices.Concat(where(l.Identities, isTeams), slices.DeleteFunc(slices.Clone(l.Identities), isTeams)) {
		e := l.entrantOf[x]
		for _, h := range x.HandIns {
			if l.manifest.IsLeague() && h.Version != "" {
				if owners[h.Version] = cmp.Or(owners[h.Version], e); owners[h.Version] != e || l.versions[h.Version].ID == "" {
					continue
				}
			}
			if e.handIns = append(e.handIns, h); h.Source == Upload {
				l.uploaders[h.Files] = e
			}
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
			if h != other && h.hasFilesOf(other) {
				h.Time = slices.MinFunc([]time.Time{h.Time, other.Time}, time.Time.Compare)
				h.see(other.Seen...)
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
		times[h] = h.lastHandedIn(all)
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

// lastHandedIn returns the hand-in's time, unless its files have come again after others. They were
// then handed in again, by the first download to show that.
func (h *HandIn) lastHandedIn(all []*HandIn) time.Time {
	if h.Order > 0 || len(h.Seen) == 0 {
		return h.Time
	}
	when := h.Time
	for _, other := range all {
		isKnownOlder := h.Undated && other.Undated && other.Number < h.Number
		if other.Source != h.Source || other.Files == h.Files || isKnownOlder {
			continue
		}
		for _, between := range append([]time.Time{other.Time}, other.Seen...) {
			if i := slices.IndexFunc(h.Seen, between.Before); i >= 0 && between.After(when) {
				when = h.Seen[i]
			}
		}
	}
	return when
}

func (h *HandIn) see(dates ...time.Time) {
	h.Seen = slices.CompactFunc(slices.SortedFunc(slices.Values(slices.Concat(h.Seen, dates)), time.Time.Compare), time.Time.Equal)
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
func (e *Entrant) Version(h *HandIn) int { return e.ledger.versions[h.Version].Version }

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
	same := where(e.handIns, func(h *HandIn) bool { return e.ledger.digest(h) == e.ledger.digest(graded) })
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

// digest returns that of a hand-in's bot, or "" if it has none.
func (l *Ledger) digest(h *HandIn) string { return cmp.Or(l.versions[h.Version].Digest, h.Version) }

func (h *HandIn) isDownloaded() bool {
	return !slices.Contains([]string{Upload, Organiser, choice}, h.Source)
}

package course

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/planetwars/planetwars/tournament/rundir"
)

// CauseLate is why a hand-in does not play in the finals.
const CauseLate = "it came after the deadline"

// Finalists are a league's entrants as they stood at their deadlines.
type Finalists struct {
	Versions []rundir.Bot     // Each is current or retired.
	Absent   []rundir.Absence // They are those of the organiser's own bots.
	Late     []string         // These entrants have a newer version, which came too late.

	ledger *Ledger
}

// ReadFinalists changes nothing in the league. A download that is dated after a deadline may hold
// what was handed in before it, and countsDownloads says whether to assume so. The organiser's own
// bots are as they are now.
func ReadFinalists(dir string, countsDownloads bool, now time.Time) (*Finalists, error) {
	l, err := Read(dir)
	if err != nil {
		return nil, err
	}
	if err := l.CheckSettled(); err != nil {
		return nil, err
	}
	f := &Finalists{ledger: l}
	for _, e := range l.entrants {
		if extension := e.Extension(); extension.After(now) && !l.Deadline.After(now) && !e.IsRetired() {
			return nil, fmt.Errorf("the extension of %s lasts until %s: wait, or change it", e.Name, extension.Format(DeadlineLayout))
		} else if !e.IsRetired() && !e.present().Anchor {
			e.dropLate(countsDownloads)
		}
	}
	if l.Deadline.After(now) {
		return nil, fmt.Errorf("the deadline is not until %s: wait, or change it", l.Deadline.Format(DeadlineLayout))
	}
	l.gather()
	for _, b := range l.manifest.Bots {
		e := l.Entrant(b.Entrant)
		switch {
		case e == nil || b.IsRetired() || b.Anchor:
		case e.Counts() != nil && e.Counts().Version == b.ID:
			b.Status = rundir.Current
		case b.IsPresent():
			f.Late, b.Status = append(f.Late, e.Name), rundir.Replaced
		}
		if b.IsPresent() {
			f.Versions = append(f.Versions, b)
		}
	}
	f.Absent = where(l.manifest.Absent, func(a rundir.Absence) bool { return l.Entrant(a.Name) == nil })
	return f, nil
}

// dropLate leaves of each hand-in that came after the deadline only a record that it did.
func (e *Entrant) dropLate(countsDownloads bool) {
	deadline := e.ledger.DeadlineFor(e.Name)
	if deadline.IsZero() {
		return
	}
	dropped := map[*HandIn]HandIn{}
	for _, h := range e.handIns {
		late, known := e.IsLate(h)
		if known && !late || !known && h.isDownloaded() && countsDownloads {
			continue
		}
		if h.Seen = slices.DeleteFunc(h.Seen, deadline.Before); h.Time.After(deadline) {
			dropped[h] = *h
			h.Verdict, h.Cause, h.Version = Broken, CauseLate, ""
		}
	}
	sortHandIns(e.handIns)
	for h, was := range dropped { // One that only repeats what plays is no later version.
		if counts := e.Counts(); counts != nil && was.Version == counts.Version {
			*h = was
		}
	}
}

// Differences returns the entrants whose versions in a folder's manifest are not these.
func (f *Finalists) Differences(versions []rundir.Bot) (entrants []string) {
	for _, sides := range [][2][]rundir.Bot{{f.Versions, versions}, {versions, f.Versions}} {
		for _, b := range sides[0] {
			if !slices.ContainsFunc(sides[1], func(other rundir.Bot) bool { return other.ID == b.ID && other.Status == b.Status }) {
				entrants = append(entrants, b.Entrant)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(entrants)))
}

// SaveIn gives the folder of the finals the league's students and tokens, and has its manifest
// say who has no version, or a newer hand-in that does not play.
func (f *Finalists) SaveIn(ctx context.Context, dir string) error {
	l := *f.ledger
	if err := l.readTokens(); err != nil {
		return err
	}
	l.dir, l.saved = dir, nil
	if err := errors.Join(l.save(), l.tokens.save(dir)); err != nil {
		return err
	}
	_, err := Edit(ctx, dir, func(*Ledger) error { return nil })
	return err
}

// Deadline returns that of the class, or the zero time.
func (f *Finalists) Deadline() time.Time { return f.ledger.Deadline }

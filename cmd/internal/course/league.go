package course

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// adopt gives identities a hand-in for each thing that the league holds under their names, and
// that the ledger does not account for.
func (l *Ledger) adopt(identities ...*identity) {
	if !l.manifest.IsLeague() || identities == nil {
		return
	}
	recorded, byName := map[string]bool{}, map[string]*identity{} // The versions and the causes are both recorded.
	newest := map[*identity]time.Time{}                           // Its keys are roots.
	for _, x := range l.Identities {
		for _, h := range x.HandIns {
			recorded[h.Version], recorded[l.root(x).ID+firstLine(h.Cause)] = true, true
			if h.Time.After(newest[l.root(x)]) {
				newest[l.root(x)] = h.Time
			}
		}
	}
	for _, x := range identities {
		byName[x.Name] = x
	}
	for _, b := range l.manifest.Bots {
		x := byName[b.Entrant]
		if x == nil || recorded[b.ID] {
			continue
		}
		h := &HandIn{Undated: true, Verdict: Sound, Version: b.ID}
		if b.IsPresent() {
			h.Time = newest[l.root(x)]
			l.number(x, h)
		} else {
			x.HandIns = append(x.HandIns, h)
		}
	}
	for _, a := range l.manifest.Absent {
		if x := byName[a.Name]; x != nil && !recorded[l.root(x).ID+firstLine(a.Cause)] {
			l.number(x, &HandIn{Time: newest[l.root(x)], Undated: true, Verdict: Broken, Cause: a.Cause})
		}
	}
}

func firstLine(s string) string {
	line, _, _ := strings.Cut(s, "\n")
	return line
}

// present returns the entrant's version in the league as it stands, or the zero bot.
func (e *Entrant) present() (present rundir.Bot) {
	for _, h := range e.handIns {
		if b := e.ledger.versions[h.Version]; b.IsPresent() && (present.ID == "" || present.IsRetired() || !b.IsRetired()) {
			present = b
		}
	}
	return present
}

// IsRetired reports whether the organiser has taken the entrant out of the league.
func (e *Entrant) IsRetired() bool {
	return e.present().IsRetired() || e.Counts() == nil && e.newest() != nil && e.newest().Retired
}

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
	for _, a := range l.manifest.Absent {
		problems[a.Name] = a.Cause
	}
	for _, e := range l.entrants {
		a := e.assignment()
		a.Retired = a.Retired && !returning[e.Name]
		differs := func(id string) bool {
			b := l.versions[id]
			return b.Entrant != e.Name || b.IsPresent() != (id == a.Plays) || b.IsPresent() && b.IsRetired() != a.Retired
		}
		hasProblem := func(name string) bool { return problems[name] != "" }
		if l.manifest.IsLeague() && (slices.ContainsFunc(a.Versions, differs) || problems[e.Name] != a.Problem || slices.ContainsFunc(a.Formerly, hasProblem)) {
			changes = append(changes, a)
		}
	}
	return changes
}

// CheckSettled fails while the league plays other versions than the ledger gives, as one that an
// earlier release has left may. Any [Edit] settles it.
func (l *Ledger) CheckSettled() error {
	changes := l.unsettled(nil)
	if changes == nil {
		return nil
	}
	return fmt.Errorf("the results of %s are not those of their newest sound hand-in; to mend that, run: %s",
		changes[0].Entrant, text.Command("planetwars", "league", "run", l.dir))
}

// settle saves the ledger, and then has the league follow it.
func (l *Ledger) settle(ctx context.Context, returning map[string]bool) error {
	if err := l.save(); err != nil {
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
	err = l.readManifest()
	l.gather()
	return err
}

// commit is like settle, and adds to the news what that has changed.
func (l *Ledger) commit(ctx context.Context) error {
	before := l.manifest.Bots
	if err := l.settle(ctx, nil); err != nil {
		return err
	}
	for _, was := range before {
		if now := l.versions[was.ID]; now.Entrant != was.Entrant {
			l.news = append(l.news, fmt.Sprintf("%s@%d is now %s@%d, with its games.", was.Entrant, was.Version, now.Entrant, now.Version))
		}
	}
	for _, was := range before {
		if now := l.versions[was.ID]; now.IsPresent() && (!was.IsPresent() || now.Entrant != was.Entrant) {
			l.news = append(l.news, fmt.Sprintf("%s plays version %d, their newest sound hand-in.", now.Entrant, now.Version))
		}
	}
	return nil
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
		if e := l.Entrant(name); e != nil && e.newest() != nil && e.Counts() == nil {
			e.newest().Retired = true
		}
	}
	err = l.readManifest()
	l.gather()
	return err
}

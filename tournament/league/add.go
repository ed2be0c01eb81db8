package league

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/internal/audit"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// A Change is what became of a bot that was added.
type Change struct {
	Name    string // It is the entrant's.
	Outcome Outcome
	Version int    // It is the one that now plays, or 0 if none does.
	Repeats int    // It is an earlier version with the same digest as this new one, if any.
	Cause   string // It says why it was refused.
	Kept    int    // It is the version that it is, if a caller of [League.Keep] knows.
}

// An Outcome is a kind of [Change].
type Outcome int

// The outcomes.
const (
	NewVersion Outcome = iota // It replaces any before it.
	Unchanged
	Returned // It was retired, and plays again, changed or not.
	Refused

	// These are for a caller of [League.Keep], who decides what plays.
	Restored   // It is an earlier version, which plays again.
	Superseded // A newer one plays.
)

// Add enters bots under their names, and keeps a copy of those from disk. A bot that
// differs from the latest version of its name becomes the next. One that is named for
// an earlier version, NAME@N, is added as NAME.
//
// The absent are those that could not be made ready. Like any bot that is refused, they
// leave the version before them playing, and the results give the cause.
//
// A retired entrant returns, unless it is an unchanged [tournament.Bot.Submitted], as
// every later archive of a class would have it.
func (l *League) Add(ctx context.Context, bots []tournament.Bot, absent []rundir.Absence) (changes []Change, err error) {
	err = l.editEntrants(ctx, func(m *rundir.Manifest) error {
		changes, err = l.enter(ctx, m, bots, absent)
		return err
	})
	if err != nil {
		return nil, err
	}
	return changes, nil
}

// An intake adds bots to a manifest.
type intake struct {
	*rundir.Manifest
	dir        string
	neighbours []string // They are the paths of all the bots, stored or new.
	entered    map[string]bool
	salt       []string // It goes into new versions' ids.
	newFiles   []string // They must be synced before the manifest names them.
}

func (l *League) newIntake(m *rundir.Manifest, bots []tournament.Bot) *intake {
	in := &intake{Manifest: m, dir: l.dir, entered: map[string]bool{}}
	for _, b := range m.Bots {
		in.neighbours = append(in.neighbours, b.Path)
	}
	for _, b := range bots {
		in.neighbours = append(in.neighbours, origin(b))
	}
	in.neighbours = slices.DeleteFunc(in.neighbours, func(path string) bool { return !filepath.IsAbs(path) })
	return in
}

func (l *League) enter(ctx context.Context, m *rundir.Manifest, bots []tournament.Bot, absent []rundir.Absence) (changes []Change, err error) {
	in := l.newIntake(m, bots)
	for _, b := range bots {
		change, err := in.add(ctx, b)
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		changes = append(changes, change)
	}
	for _, a := range absent {
		name, err := in.claim(a.Name)
		if err != nil {
			return nil, err
		}
		changes = append(changes, in.refuse(name, a.Cause))
	}
	return changes, safefile.Sync(in.newFiles...)
}

// origin says where a bot from disk came from, and is "" for any other.
func origin(b tournament.Bot) string {
	if b.Program == nil {
		return ""
	}
	return cmp.Or(b.Program.Source().Path(), b.Program.String())
}

// claim returns the entrant that a name stands for, who may be added only once.
func (in *intake) claim(name string) (entrant string, err error) {
	entrant = rundir.LeagueName(name)
	if i := in.Find(entrant); i >= 0 {
		entrant = in.Bots[i].Entrant
	}
	if in.entered[entrant] {
		return "", fmt.Errorf("two bots are named %q", entrant)
	}
	in.entered[entrant] = true
	return entrant, nil
}

// latest returns an entrant's present version, or a blank one.
func (in *intake) latest(entrant string) *rundir.Bot {
	if i := in.Find(entrant); i >= 0 {
		return &in.Bots[i]
	}
	return &rundir.Bot{Status: rundir.Retired}
}

func (in *intake) add(ctx context.Context, b tournament.Bot) (Change, error) {
	name, err := in.claim(b.Name)
	if err != nil {
		return Change{}, err
	}
	if cause := objection(ctx, name, b, in.Rules); cause != "" {
		return in.refuse(name, cause), nil
	}
	latest := in.latest(name)
	same, err := in.isSame(ctx, b, *latest)
	switch {
	case err != nil:
		return Change{}, err
	case same && latest.IsRetired() && !b.Submitted:
		latest.Status = rundir.Current
		return in.accept(name, Returned), nil
	case same:
		return in.accept(name, Unchanged), nil
	case latest.Anchor:
		return in.refuse(name, anchorsStay), nil
	}
	next, err := in.newVersion(name, b)
	if err != nil {
		return Change{}, err
	}
	return in.replace(latest, next), nil
}

const anchorsStay = "it is an anchor, which must not change; add it under another name"

// newVersion keeps a copy of the bot, and leaves the manifest to the caller.
func (in *intake) newVersion(entrant string, b tournament.Bot) (next rundir.Bot, err error) {
	next = rundir.Bot{Digest: cmp.Or(b.Digest, entrant), Path: origin(b), Submitted: b.Submitted}
	number(in.Manifest, &next, entrant)
	if b.Program != nil {
		next.Learns = b.Program.Learns()
		if next.Digest, err = in.keep(b, next.Name); err != nil {
			return next, err
		}
	}
	next.ID = store.MakeID(append([]string{next.Digest, next.Name}, in.salt...)...)
	for slices.ContainsFunc(in.Bots, func(other rundir.Bot) bool { return other.ID == next.ID }) { // One that has been renamed may have the id.
		next.ID = store.MakeID(next.ID)
	}
	return next, nil
}

// number makes a bot an entrant's next version.
func number(m *rundir.Manifest, b *rundir.Bot, entrant string) {
	last := 0
	for _, other := range m.Bots {
		if other.Entrant == entrant {
			last = max(last, other.Version)
		}
	}
	b.Entrant, b.Version, b.Name = entrant, last+1, entrant+"@"+strconv.Itoa(last+1)
}

func (in *intake) replace(latest *rundir.Bot, next rundir.Bot) Change {
	outcome, repeats := NewVersion, 0
	if latest.Version > 0 && latest.IsRetired() {
		outcome = Returned
	}
	for _, b := range in.Bots {
		if b.Entrant == next.Entrant && b.Digest == next.Digest && b.Digest != latest.Digest {
			repeats = b.Version
		}
	}
	latest.Status = rundir.Replaced
	in.Bots = append(in.Bots, next)
	change := in.accept(next.Entrant, outcome)
	change.Repeats = repeats
	return change
}

// objection says why a league cannot take a bot that is ready to play, or "".
func objection(ctx context.Context, name string, b tournament.Bot, rules replay.Rules) string {
	switch {
	case name == "" || versionSuffix.MatchString(name):
		return "a name cannot be empty or end in @ and a number, which marks a version"
	case b.TurnTime != 0:
		return "a league gives no time odds"
	case b.Program != nil:
		if err := b.Program.Rehearse(ctx, rules); err != nil {
			return err.Error()
		}
	}
	return ""
}

// isSame is false for a version whose copy has been lost, or that now plays differently. It mends one that is damaged.
func (in *intake) isSame(ctx context.Context, b tournament.Bot, stored rundir.Bot) (bool, error) {
	if b.Program == nil {
		return stored.Digest == cmp.Or(b.Digest, stored.Entrant) && stored.Version > 0, nil
	}
	kept := program.KeptIn(in.dir, stored)
	if _, err := kept.Find(); err != nil {
		return false, nil
	}
	if difference, err := b.Program.Compare(kept, in.neighbours); difference != nil || err != nil {
		return false, err
	}
	if change, err := (audit.Bot{Bot: stored, Program: b.Program}).Change(ctx, in.dir); change != "" || err != nil {
		return false, err
	}
	_, err := b.Program.Keep(kept, stored.Name)
	return true, err
}

func (in *intake) keep(b tournament.Bot, name string) (digest string, err error) {
	if digest, err = b.Program.Keep(program.KeptIn(in.dir, rundir.Bot{}), name); err != nil {
		return "", err
	}
	kept, err := program.KeptIn(in.dir, rundir.Bot{Name: name, Digest: digest}).Find()
	if err != nil {
		return "", err
	}
	err = filepath.WalkDir(kept.Path(), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type() != fs.ModeSymlink {
			in.newFiles = append(in.newFiles, path)
		}
		return err
	})
	in.newFiles = append(in.newFiles, filepath.Dir(kept.Path()))
	return digest, err
}

func (in *intake) accept(name string, outcome Outcome) Change {
	clearProblem(in.Manifest, name)
	return in.change(name, outcome)
}

// refuse records the cause, unless the results would have no place for it.
func (in *intake) refuse(name, cause string) Change {
	latest := in.latest(name)
	if isRetired := latest.Version > 0 && latest.IsRetired(); !isRetired && !latest.Anchor {
		clearProblem(in.Manifest, name)
		in.Absent = append(in.Absent, rundir.Absence{Name: name, Cause: cause})
	}
	change := in.change(name, Refused)
	change.Cause = cause
	return change
}

func (in *intake) change(name string, outcome Outcome) Change {
	change := Change{Name: name, Outcome: outcome}
	if latest := in.latest(name); latest.Status == rundir.Current {
		change.Version = latest.Version
	}
	return change
}

package league

import (
	"cmp"
	"context"
	"slices"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// A Receipt is what became of a bot that was given to [League.Keep].
type Receipt struct {
	ID    string // It is that of its version, as in a [rundir.Bot].
	Cause string // It says why it was refused instead.
}

// Keep is like [League.Add] for a caller who decides what plays, and says so with
// [League.Assign]. A bot that is the same as any version of its name is that version.
//
// A version's games have ids and fresh maps that follow from its name, its files and any salt.
// Without that, whoever has the files can test a guess at the name.
func (l *League) Keep(ctx context.Context, bots []tournament.Bot, salt ...string) (receipts []Receipt, err error) {
	err = l.editEntrants(ctx, func(m *rundir.Manifest) error {
		in := l.newIntake(m, bots)
		in.salt = salt
		for _, b := range bots {
			receipt, err := in.shelve(ctx, b)
			if err := cmp.Or(ctx.Err(), err); err != nil {
				return err
			}
			receipts = append(receipts, receipt)
		}
		return safefile.Sync(in.newFiles...)
	})
	return receipts, err
}

func (in *intake) shelve(ctx context.Context, b tournament.Bot) (Receipt, error) {
	name := rundir.LeagueName(b.Name)
	if cause := objection(ctx, name, b, in.Rules); cause != "" {
		return Receipt{Cause: cause}, nil
	}
	present := *in.latest(name)
	candidates := []rundir.Bot{present}
	for _, stored := range slices.Backward(in.Bots) {
		if stored.Entrant == name && stored.ID != present.ID {
			candidates = append(candidates, stored)
		}
	}
	for _, stored := range candidates {
		if same, err := in.isSame(ctx, b, stored); same || err != nil {
			return Receipt{ID: stored.ID}, err
		}
	}
	if present.Anchor {
		return Receipt{Cause: anchorsStay}, nil
	}
	next, err := in.newVersion(name, b)
	next.Status = rundir.Replaced
	in.Bots = append(in.Bots, next)
	return Receipt{ID: next.ID}, err
}

// An Assignment is all that a league is to hold for one entrant.
type Assignment struct {
	Entrant  string
	Versions []string // They go by id. Any that were another's become this entrant's next, with their games.
	Plays    string   // It is one of those, or "" if there are none.
	Retired  bool
	Problem  string   // It says why the latest hand-in does not play, if so.
	Formerly []string // They are the entrant's other names.
}

// Assign makes all the changes in one step.
func (l *League) Assign(ctx context.Context, assignments []Assignment) error {
	renames := map[program.Kept]func() error{} // Its keys have the names to give up.
	err := rundir.EditManifest(ctx, l.dir, func(m *rundir.Manifest) error {
		owners, names := map[string]Assignment{}, map[string]bool{}
		for _, a := range assignments {
			for _, id := range a.Versions {
				owners[id] = a
			}
			for _, name := range append(a.Formerly, a.Entrant) {
				names[name] = true
			}
		}
		m.Absent = slices.DeleteFunc(m.Absent, func(a rundir.Absence) bool { return names[a.Name] })
		for _, a := range assignments {
			if a.Problem != "" && !a.Retired {
				m.Absent = append(m.Absent, rundir.Absence{Name: a.Entrant, Cause: a.Problem})
			}
		}
		for i := range m.Bots {
			b := &m.Bots[i]
			a, assigned := owners[b.ID]
			if !assigned {
				continue
			}
			b.Status = a.statusOf(b.ID)
			if b.Entrant == a.Entrant {
				continue
			}
			kept := program.KeptIn(l.dir, *b)
			number(m, b, a.Entrant)
			finish, err := kept.Rename(b.Name)
			if err != nil {
				return err
			}
			renames[kept] = finish
		}
		for _, b := range m.Bots { // Another with the same files may have taken a name.
			delete(renames, program.KeptIn(l.dir, b))
		}
		return nil
	})
	for _, finish := range renames {
		if err == nil {
			err = finish()
		}
	}
	return err
}

func (a Assignment) statusOf(id string) rundir.Status {
	switch {
	case id != a.Plays:
		return rundir.Replaced
	case a.Retired:
		return rundir.Retired
	}
	return rundir.Current
}

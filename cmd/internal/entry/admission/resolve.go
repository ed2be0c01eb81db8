package admission

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// An entryList is what is known of a field before any bot is built.
type entryList struct {
	absent []rundir.Absence
	anchor string
}

func (l *entryList) absentNames() (names []string) {
	for _, a := range l.absent {
		names = append(names, a.Name)
	}
	return names
}

// resolve finds the bots and gives each a name of its own.
func (l *entryList) resolve(r Request) (bots []*botarg.Bot, err error) {
	for i, arg := range r.Args {
		var start referee.Params
		if i < len(r.Params) {
			start = r.Params[i]
		}
		b, err := botarg.ResolveWith(arg, start)
		if err != nil {
			return nil, err
		}
		if r.League != nil { // There it is a version of the entrant.
			b.DropRevisionFromName()
			b.DropVersionFromName()
		}
		bots = append(bots, b)
	}
	for _, s := range r.Submissions {
		if s.Err != nil {
			l.absent = append(l.absent, rundir.Absence{Name: s.Name, Cause: s.Err.Error()})
		} else {
			bots = append(bots, botarg.Submitted(s.Name, s.Source, !s.Kept))
		}
	}
	if bots, err = dropRepeatedRunners(bots, r.Gauntlet); err != nil {
		return nil, err
	}
	bots, anchor, err := l.addAnchors(bots, r)
	if err != nil {
		return nil, err
	}
	if err := check(bots, r); err != nil {
		return nil, err
	}
	if err := botarg.Distinguish(bots, l.absentNames()...); err != nil {
		return nil, err
	}
	if anchor != nil {
		l.anchor = anchor.Name
	}
	return bots, distrust(bots, r)
}

// distrust marks the bots that are named after an entrant who has handed in, or has been asked to.
func distrust(bots []*botarg.Bot, r Request) (err error) {
	if !slices.ContainsFunc(bots, func(b *botarg.Bot) bool { return b.Source != nil && !b.Submitted }) {
		return nil
	}
	if r.Ledger == nil {
		if r.Ledger, err = course.Read(r.Results); err != nil {
			return err
		}
	}
	for _, b := range bots {
		if b.Source != nil && !b.Submitted && r.Ledger.Distrusts(b.Name) {
			b.Source = b.Source.AsUntrusted()
		}
	}
	return nil
}

func check(bots []*botarg.Bot, r Request) error {
	args := map[string]string{} // Its keys are names.
	for _, b := range bots {
		if other, taken := args[b.Name]; taken && r.League != nil {
			return fmt.Errorf("%s and %s would both be the entrant %q; name one with NAME=BOT", other, b.Arg, b.Name)
		}
		args[b.Name] = b.Arg
	}
	return nil
}

// dropRepeatedRunners takes the first bots, which run a gauntlet, out of the rest.
func dropRepeatedRunners(bots []*botarg.Bot, count int) ([]*botarg.Bot, error) {
	runners := bots[:count]
	for i, b := range runners {
		if slices.ContainsFunc(runners[:i], b.Same) {
			return nil, fmt.Errorf("--gauntlet %q is given twice", b.Arg)
		}
	}
	others := slices.DeleteFunc(bots[count:], func(b *botarg.Bot) bool { return slices.ContainsFunc(runners, b.Same) })
	return slices.Concat(runners, others), nil
}

// addAnchors also returns the first anchor, if there is one.
func (l *entryList) addAnchors(bots []*botarg.Bot, r Request) (_ []*botarg.Bot, first *botarg.Bot, err error) {
	for _, arg := range r.Anchors {
		if slices.Contains(l.absentNames(), arg) {
			return nil, nil, fmt.Errorf("the anchor %q cannot play", arg)
		}
		i := slices.IndexFunc(bots, func(b *botarg.Bot) bool { return b.Name == arg })
		if i < 0 {
			anchor, err := botarg.Resolve(arg)
			if err != nil {
				return nil, nil, fmt.Errorf("--anchor: %w", err)
			}
			if r.League != nil {
				anchor.DropVersionFromName()
			}
			if i = slices.IndexFunc(bots, anchor.Same); i < 0 {
				i, bots = len(bots), append(bots, anchor)
			}
		}
		first = cmp.Or(first, bots[i])
	}
	return bots, first, nil
}

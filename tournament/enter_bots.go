package tournament

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/tournament/internal/audit"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// enterBots finds each bot in the ledger or adds it. A bot is a stored one if it
// has the same version and either the same name or a new name for the same bot.
func (r *run) enterBots() error {
	r.formerly = slices.Clone(r.ledger.Manifest.Bots)
	e := &enrolment{run: r, entered: make([]rundir.Bot, len(r.Bots)), taken: map[string]bool{}}
	for i, b := range r.Bots {
		e.entered[i] = rundir.Bot{Name: b.Name, Digest: b.version(), Path: b.path(), Submitted: b.Submitted, Learns: b.Learns(), TurnTime: b.TurnTime, Panel: i < r.Gauntlet}
	}
	for _, b := range slices.Concat(r.formerly, e.entered) {
		if b.Path != "" {
			e.paths = append(e.paths, b.Path)
		}
	}
	for _, related := range []func(bot, old rundir.Bot) bool{sameName, e.renames} {
		if err := e.match(related); err != nil {
			return err
		}
	}
	if err := e.refuseChanges(); err != nil {
		return err
	}
	e.identifyNewcomers()
	for _, b := range e.entered {
		r.entrants = append(r.entrants, r.ledger.SetBot(b))
		if b.Name == r.Anchor && r.Anchor != "" {
			r.ledger.Manifest.Anchor = b.ID
		}
	}

	// An entrant stays absent until a run brings it, or a newer cause.
	absent := slices.DeleteFunc(r.ledger.Manifest.Absent, func(old rundir.Absence) bool {
		return slices.ContainsFunc(r.Bots, func(b Bot) bool { return b.Name == old.Name }) || r.isAbsent(old.Name)
	})
	r.ledger.Manifest.Absent = slices.Concat(absent, r.Absent)
	return nil
}

func (t *Tournament) isAbsent(name string) bool {
	return slices.ContainsFunc(t.Absent, func(a rundir.Absence) bool { return a.Name == name })
}

// An enrolment matches a run's bots with those of its folder.
type enrolment struct {
	*run
	entered []rundir.Bot    // They go by index in Bots, and have no ID until they are matched.
	taken   map[string]bool // It has the ids of entered bots.
	paths   []string        // They are those of all the bots, stored or entered.
}

func sameName(bot, old rundir.Bot) bool { return bot.Name == old.Name }

// renames reports whether bot may be old under a new name, and not a copy of it,
// as one student's untouched starter is of another's.
func (e *enrolment) renames(bot, old rundir.Bot) bool {
	if lostBytes := strings.Contains(old.Name, "\ufffd"); lostBytes && string([]rune(bot.Path)) == old.Path {
		return true // Its name was stored without the bytes that are not UTF-8.
	}
	if bot.Submitted || old.Submitted || e.isAbsent(old.Name) {
		return false
	}
	_, err := os.Lstat(old.Path)
	return bot.Path == old.Path || err != nil
}

// match gives each bot without an id that of a related stored bot of its version.
func (e *enrolment) match(related func(bot, old rundir.Bot) bool) error {
	for i := range e.entered {
		bot := &e.entered[i]
		for _, old := range e.formerly {
			if bot.ID != "" || e.taken[old.ID] || !related(*bot, old) || bot.TurnTime != old.TurnTime {
				continue
			}
			difference, err := e.difference(i, old)
			if err != nil {
				return err
			}
			if difference == nil {
				bot.ID, bot.Digest, bot.Submitted = old.ID, old.Digest, bot.Submitted || old.Submitted
				e.taken[old.ID] = true
			}
		}
	}
	return nil
}

// difference is nil if the bot at an index in Bots has a stored bot's version.
func (e *enrolment) difference(index int, old rundir.Bot) (*program.Difference, error) {
	switch b := e.Bots[index]; {
	case b.Program != nil:
		return b.Program.CompareToResume(program.KeptIn(e.Dir, old), e.paths)
	case b.version() == old.Digest:
		return nil, nil
	}
	return &program.Difference{}, nil
}

// refuseChanges names every bot that has a stored bot's name but not its games.
func (e *enrolment) refuseChanges() error {
	var changed []string
	for i, bot := range e.entered {
		for j, old := range e.formerly {
			displaced := bot.ID == "" || !e.taken[old.ID]
			if !sameName(bot, old) || !displaced || e.ledger.Tallies[j].Games() == 0 {
				continue
			}
			if bot.TurnTime != old.TurnTime {
				was, now := cmp.Or(old.TurnTime, e.Rules.TurnTime), cmp.Or(bot.TurnTime, e.Rules.TurnTime)
				changed = append(changed, fmt.Sprintf("the turn time of %q was %v and is now %v", bot.Name, was, now))
				continue
			}
			difference, err := e.difference(i, old)
			if err != nil {
				return err
			}
			changed = append(changed, store.DescribeChange(bot, old, difference))
		}
	}
	if changed == nil {
		return nil
	}
	return e.changed("%s", strings.Join(changed, "\n"))
}

// identifyNewcomers keeps bots with equal content apart, by counting the copies.
func (e *enrolment) identifyNewcomers() {
	for _, old := range e.formerly {
		e.taken[old.ID] = true
	}
	for i := range e.entered {
		bot := &e.entered[i]
		for copies := 0; bot.ID == ""; copies++ {
			if id := store.MakeID(bot.Digest, strconv.Itoa(copies)); !e.taken[id] {
				bot.ID = id
				e.taken[id] = true
			}
		}
	}
}

// keepPrograms puts each version in the folder, which must have its manifest.
func (r *run) keepPrograms(ctx context.Context) error {
	for i, b := range r.Bots {
		if err := ctx.Err(); err != nil {
			return err
		}
		if b.Program == nil {
			continue
		}
		index := int(r.entrants[i])
		earlier := program.KeptIn(r.Dir, rundir.Bot{})
		if index < len(r.formerly) {
			earlier = program.KeptIn(r.Dir, r.formerly[index])
		}
		if _, err := b.Program.Keep(earlier, b.Name); err != nil {
			return err
		}
	}
	return nil
}

// programs returns the run's bots that are from disk.
func (r *run) programs() (bots []audit.Bot) {
	for i, b := range r.Bots {
		if b.Program != nil {
			bots = append(bots, audit.Bot{Bot: r.ledger.Manifest.Bots[r.entrants[i]], Program: b.Program})
		}
	}
	return bots
}

// Package admission gathers the bots of a run, and tries each, so that none fails to start
// in mid-run.
package admission

import (
	"context"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/program/class"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Request says which bots are wanted, and for what.
type Request struct {
	Args []string

	// Params has the starting values of the first of Args, by index, if they are being tuned.
	Params []referee.Params

	// Submissions are other people's bots, under their lasting names.
	Submissions []class.Submission

	// Ledger, if not nil, is that of the results as it is about to be.
	Ledger *course.Ledger

	// Classes are the folders and archives that the submissions came in, which no bot may see.
	Classes []string

	// Anchors are entered too, unless they name a bot that already is.
	Anchors []string

	// Gauntlet is how many of the first bots may be among the rest too, as they are
	// when a pattern lists them all.
	Gauntlet int

	// OnReady, if not nil, is told how many bots from disk are ready, before and after
	// the work on each.
	OnReady func(done int)

	// OnBuilt, if not nil, is given each bot from disk before it is tried.
	OnBuilt func(*program.Program)

	// TryAll has named bots, like submissions, show that they do not crash as they start.
	TryAll bool

	// League, if not nil, is the rules of one that the bots are to enter. Each from disk must
	// give a first reply under them, and is absent if it does not, or does not build. No bot
	// is renamed to tell it from another, as its name must be the same next time.
	League *replay.Rules

	Results string // It is the run's folder, if any.
	Memory  int64  // An untrusted bot is tried under this limit.

	// These are as in [field.Options].
	Sandbox, NoSandbox, InProcess bool
}

// Gather readies the bots. One of a class that cannot play is absent; any other is
// an error. The caller must close the field after the last game.
func Gather(ctx context.Context, r Request) (*field.Field, error) {
	var listed entryList
	bots, err := listed.resolve(r)
	if err != nil {
		return nil, err
	}
	f, err := field.Build(ctx, field.Options{
		Options:   program.Options{Sandbox: r.Sandbox, NoSandbox: r.NoSandbox, Exclude: append([]string{r.Results}, r.Classes...)},
		InProcess: r.InProcess, OnReady: r.OnReady, Try: r.try, AllOptional: r.League != nil,
	}, bots)
	if err != nil {
		return nil, err
	}
	f.Anchor, f.Absent = listed.anchor, append(listed.absent, f.Absent...)
	slices.SortFunc(f.Absent, func(a, b rundir.Absence) int { return strings.Compare(a.Name, b.Name) })
	return f, nil
}

func (r Request) try(ctx context.Context, b *botarg.Bot, e field.Entrant) (err error) {
	if r.OnBuilt != nil {
		r.OnBuilt(e.Program)
	}
	switch {
	case r.League != nil:
		if err = e.Program.Rehearse(ctx, *r.League); err == nil {
			err = tryReply(ctx, Bot(e), *r.League)
		}
	case b.Untried, r.TryAll && !b.Submitted:
		if err = e.Program.Rehearse(ctx, replay.DefaultRules()); err == nil {
			err = tryStart(ctx, Bot(e), r.Memory)
		}
	}
	return err
}

// Bot returns an entrant as a tournament takes it.
func Bot(e field.Entrant) tournament.Bot {
	return tournament.Bot{Player: e.Player, Digest: e.Digest, Program: e.Program, Submitted: e.Submitted, TurnTime: e.TurnTime}
}

// Bots returns a field's entrants as a tournament takes them.
func Bots(f *field.Field) (bots []tournament.Bot) {
	for _, e := range f.Entrants {
		bots = append(bots, Bot(e))
	}
	return bots
}

// Package field builds the bots of any command, so that they can play. The bots of a run come
// through the package admission, which also tries them.
package field

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
	"github.com/planetwars/planetwars/cmd/internal/entry/revision"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Field is bots that are ready, each with a name of its own.
type Field struct {
	Entrants []Entrant
	Absent   []rundir.Absence // These are submissions that cannot play.
	Anchor   string           // It names the first anchor.

	Workspace *program.Workspace
}

// An Entrant is a bot that is ready. Its first fields are those of a tournament's bot.
type Entrant struct {
	referee.Player
	Digest    string
	Program   *program.Program // It is nil for a bundled bot.
	Submitted bool
	TurnTime  time.Duration

	Arg    string           // It names the bot, with a hash in place of any revision.
	Path   string           // The bot is named after this file or folder, if any.
	Commit *revision.Commit // It is nil unless the bot is BOT@REV.
}

// Options say how to ready bots.
type Options struct {
	program.Options
	InProcess bool // Bundled bots play as Go values.
	InPlace   bool // See [program.Workspace.PrepareInPlace].

	// OnReady, if not nil, is told how many bots from disk are ready, before and after
	// the work on each.
	OnReady func(done int)

	// Try, if not nil, may refuse a bot from disk that has been built.
	Try func(context.Context, *botarg.Bot, Entrant) error

	// AllOptional makes any bot that cannot play absent, as a submission always is, and not an error.
	AllOptional bool
}

// InPlace readies the bots that some arguments name, for a few games whose results are not kept.
// The caller must close the field after the last game.
func InPlace(ctx context.Context, o Options, args ...string) (*Field, error) {
	var bots []*botarg.Bot
	for _, arg := range args {
		b, err := botarg.Resolve(arg)
		if err != nil {
			return nil, err
		}
		bots = append(bots, b)
	}
	if err := botarg.Distinguish(bots); err != nil {
		return nil, err
	}
	o.InPlace = true
	return Build(ctx, o, bots)
}

// Build readies bots that have names of their own. The caller must close the field after the
// last game.
func Build(ctx context.Context, o Options, bots []*botarg.Bot) (_ *Field, err error) {
	for _, b := range bots {
		if b.Source != nil {
			o.Rivals = append(o.Rivals, b.Source)
		}
	}
	f := new(Field)
	if f.Workspace, err = program.Open(ctx, o.Options); err != nil {
		return nil, err
	}
	if err := f.build(ctx, o, bots); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (f *Field) build(ctx context.Context, o Options, bots []*botarg.Bot) error {
	entrants, problems := make([]Entrant, len(bots)), make([]error, len(bots))
	var done atomic.Int32
	report := func(done int32) {
		if o.OnReady != nil {
			o.OnReady(int(done))
		}
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, b := range bots {
		e := &entrants[i]
		*e = Entrant{Submitted: b.Submitted, Arg: b.Arg, Path: b.Path(), Commit: b.Commit}
		if b.Bundled != nil {
			e.Player, e.Digest = b.Bundled.Player(b.Name, o.InProcess), b.Bundled.Digest()
			continue
		}
		group.Go(func() error {
			report(done.Load())
			problems[i] = f.prepare(ctx, o, b, e)
			report(done.Add(1))
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, b := range bots {
		switch {
		case problems[i] == nil:
			f.Entrants = append(f.Entrants, entrants[i])
		case (b.Submitted || o.AllOptional) && !IsMachineFault(problems[i]):
			f.Absent = append(f.Absent, rundir.Absence{Name: b.Name, Cause: problems[i].Error()})
		default:
			return fmt.Errorf("bot %q: %w", b.Name, problems[i])
		}
	}
	return nil
}

// prepare gives an entrant the program of a bot from disk.
func (f *Field) prepare(ctx context.Context, o Options, b *botarg.Bot, e *Entrant) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	prepare := f.Workspace.Prepare
	if o.InPlace {
		prepare = f.Workspace.PrepareInPlace
	}
	if e.Program, err = prepare(ctx, b.Source); err != nil {
		return err
	}
	e.Player, e.Digest = e.Program.Player(b.Name), e.Program.Digest()
	if o.Try == nil {
		return nil
	}
	return o.Try(ctx, b, *e)
}

// IsMachineFault is true for what must stop a run, and not be held against a student.
func IsMachineFault(err error) bool {
	for _, cause := range []error{syscall.ENOSPC, syscall.EDQUOT, syscall.EMFILE, syscall.ENFILE, syscall.ENOMEM, syscall.EAGAIN, syscall.EIO, syscall.EROFS, program.ErrNoSandbox} {
		if errors.Is(err, cause) {
			return true
		}
	}
	return false
}

// Names returns those of the entrants, and then of the absent.
func (f *Field) Names() (names []string) {
	for _, e := range f.Entrants {
		names = append(names, e.Name)
	}
	for _, a := range f.Absent {
		names = append(names, a.Name)
	}
	return names
}

// SetOdds gives the entrants their own turn times, or 0, in the order of [Field.Names].
func (f *Field) SetOdds(odds []time.Duration) {
	for i := range f.Entrants {
		e := &f.Entrants[i]
		e.TurnTime = odds[i]
		if e.TurnTime != 0 && e.Commit != nil { // Odds go by name, which the hash would change.
			e.Arg = botarg.WithName(e.Arg, e.Name)
		}
	}
}

// Has reports whether something is true of any entrant from disk.
func (f *Field) Has(is func(*program.Program) bool) bool {
	return slices.ContainsFunc(f.Entrants, func(e Entrant) bool { return e.Program != nil && is(e.Program) })
}

// Close removes the bots' copies. Further calls do nothing.
func (f *Field) Close() error { return f.Workspace.Close() }

// Package field takes the bots of any command from their arguments to the point
// where they can play.
package field

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/urfave/cli/v2"
	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
	"github.com/planetwars/planetwars/cmd/internal/entry/revision"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Request says which bots are wanted, and for what.
type Request struct {
	Args []string

	// Params has the starting values of the first of Args, by index, if they are being tuned.
	Params []referee.Params

	// Submissions are other people's bots, under their lasting names.
	Submissions []program.Submission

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

	Results   string // the run's folder, if any
	Sandbox   bool   // as in [program.Options]
	NoSandbox bool   // likewise
	Memory    int64  // the limit under which an untrusted bot is tried
	InProcess bool   // for bundled bots
	InPlace   bool   // as [program.Workspace.PrepareInPlace] does
}

// A Field is bots that are ready, each with a name of its own.
type Field struct {
	Entrants []Entrant
	Absent   []tournament.Absence // the class's submissions that cannot play
	Anchor   string               // the first anchor's name

	workspace *program.Workspace
}

// An Entrant is a bot that is ready.
type Entrant struct {
	tournament.Bot
	Arg  string // an argument that names it, with a hash in place of any revision
	Path string // the file or folder that it is named after, or ""

	Commit *revision.Commit // nil unless it is BOT@REV
}

// Gather readies the bots. One of a class that cannot play is absent; any other is
// an error. The caller must close the field after the last game.
func Gather(ctx context.Context, r Request) (*Field, error) {
	f := new(Field)
	if err := f.gather(ctx, r); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// GatherInPlace is [Gather] for a few games whose results are not kept, confined as the flags ask.
func GatherInPlace(c *cli.Context, args ...string) (*Field, error) {
	return Gather(c.Context, Request{Args: args, Sandbox: c.Bool("sandbox"), NoSandbox: c.Bool("no-sandbox"), InPlace: true})
}

func (f *Field) gather(ctx context.Context, r Request) error {
	bots, err := f.resolve(r)
	if err != nil {
		return err
	}
	options := program.Options{Sandbox: r.Sandbox, NoSandbox: r.NoSandbox, Exclude: append([]string{r.Results}, r.Classes...)}
	for _, b := range bots {
		if b.Source != nil {
			options.Rivals = append(options.Rivals, b.Source)
		}
	}
	if f.workspace, err = program.Open(ctx, options); err != nil {
		return err
	}
	return f.admit(ctx, bots, r)
}

func (f *Field) absentNames() (names []string) {
	for _, a := range f.Absent {
		names = append(names, a.Name)
	}
	return names
}

// admit builds and tries every bot, so that none fails to start in mid-run.
func (f *Field) admit(ctx context.Context, bots []*botarg.Bot, r Request) error {
	ready, problems := make([]tournament.Bot, len(bots)), make([]error, len(bots))
	var done atomic.Int32
	report := func(done int32) {
		if r.OnReady != nil {
			r.OnReady(int(done))
		}
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, b := range bots {
		if b.Bundled != nil {
			ready[i] = tournament.Bot{Player: b.Bundled.Player(b.Name, r.InProcess), Digest: b.Bundled.Digest()}
			continue
		}
		group.Go(func() error {
			report(done.Load())
			ready[i], problems[i] = f.prepare(ctx, b, r)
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
			f.Entrants = append(f.Entrants, Entrant{Bot: ready[i], Arg: b.Arg, Path: b.Path(), Commit: b.Commit})
		case (b.Submitted || r.League != nil) && !IsMachineFault(problems[i]):
			f.Absent = append(f.Absent, tournament.Absence{Name: b.Name, Cause: problems[i].Error()})
		default:
			return fmt.Errorf("bot %q: %w", b.Name, problems[i])
		}
	}
	slices.SortFunc(f.Absent, func(a, b tournament.Absence) int { return strings.Compare(a.Name, b.Name) })
	return nil
}

func (f *Field) prepare(ctx context.Context, b *botarg.Bot, r Request) (tournament.Bot, error) {
	if err := ctx.Err(); err != nil {
		return tournament.Bot{}, err
	}
	prepare := f.workspace.Prepare
	if r.InPlace {
		prepare = f.workspace.PrepareInPlace
	}
	p, err := prepare(ctx, b.Source)
	if err != nil {
		return tournament.Bot{}, err
	}
	if r.OnBuilt != nil {
		r.OnBuilt(p)
	}
	bot := tournament.FromProgram(b.Name, p)
	bot.Submitted = b.Submitted
	switch {
	case r.League != nil:
		if err = p.Rehearse(ctx, *r.League); err == nil {
			err = tryReply(ctx, bot, *r.League)
		}
	case b.Untried, r.TryAll && !b.Submitted:
		if err = p.Rehearse(ctx, replay.DefaultRules()); err == nil {
			err = tryStart(ctx, bot, r.Memory)
		}
	}
	return bot, err
}

// GiveOdds sets the entrants' own turn times from the [app.OddsFlag], which may also
// name an absent one.
func (f *Field) GiveOdds(c *cli.Context) error {
	var names []string
	for _, e := range f.Entrants {
		names = append(names, e.Name)
	}
	odds, err := app.ReadOdds(c, append(names, f.absentNames()...))
	if err != nil {
		return err
	}
	for i := range f.Entrants {
		e := &f.Entrants[i]
		e.TurnTime = odds[i]
		if e.TurnTime != 0 && e.Commit != nil { // the flag goes by name, which the hash would change
			e.Arg = botarg.WithName(e.Arg, e.Name)
		}
	}
	return nil
}

// Bots returns the entrants as a tournament takes them.
func (f *Field) Bots() (bots []tournament.Bot) {
	for _, e := range f.Entrants {
		bots = append(bots, e.Bot)
	}
	return bots
}

// Notes returns what is worth knowing of the entrant, as sentences without a subject.
func (e Entrant) Notes() (notes []string) {
	if e.Commit != nil {
		notes = append(notes, "is from "+e.Commit.String())
	}
	if e.Program != nil {
		notes = append(notes, e.Program.Notes()...)
	}
	return notes
}

// Describe returns a line for each thing worth knowing of an entrant.
func (f *Field) Describe() string {
	var b strings.Builder
	for _, e := range f.Entrants {
		for _, note := range e.Notes() {
			fmt.Fprintf(&b, "%s %s\n", text.Line(e.Name), text.Line(note))
		}
	}
	return b.String()
}

// DescribeAbsent returns a line for each submission that cannot play.
func (f *Field) DescribeAbsent() string {
	var b strings.Builder
	for _, a := range f.Absent {
		cause, _, _ := strings.Cut(a.Cause, "\n")
		fmt.Fprintf(&b, "%s cannot play: %s\n", text.Line(a.Name), text.Line(strings.TrimSuffix(cause, ":")))
	}
	return b.String()
}

// DescribeDiscarded returns a line for each entrant whose rehearsal wrote what a run throws away.
func (f *Field) DescribeDiscarded() string {
	var b strings.Builder
	for _, e := range f.Entrants {
		if e.Program == nil {
			continue
		}
		if note := e.Program.Discarded(); note != "" {
			fmt.Fprintf(&b, "%s %s\n", text.Line(e.Name), text.Line(note))
		}
	}
	return b.String()
}

// Has reports whether something is true of any entrant from disk.
func (f *Field) Has(is func(*program.Program) bool) bool {
	return slices.ContainsFunc(f.Entrants, func(e Entrant) bool { return e.Program != nil && is(e.Program) })
}

// Close removes the bots' copies. Further calls do nothing.
func (f *Field) Close() error {
	if f.workspace == nil {
		return nil
	}
	return f.workspace.Close()
}

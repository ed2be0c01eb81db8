package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/botarg"
	"github.com/planetwars/planetwars/cmd/internal/sandbox"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

const fieldCategory = "Field:"

func classFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Category: fieldCategory, Name: "bots-from", Usage: "enter each subfolder of `DIR` as a bot; one that does not build or start is listed, and the rest play"},
		&cli.StringFlag{Category: fieldCategory, Name: "run", Usage: "start each of those with `COMMAND`, in which {} is its folder"},
	}
}

// A field is the bots of a run.
type field struct {
	bots      []*botarg.Bot
	submitted map[*botarg.Bot]bool // from --bots-from, so that its failure is not the run's
	entrants  []tournament.Bot     // those of bots that can play
	absent    []tournament.Absence
}

// gatherField readies the bots in args and in the [classFlags]. With gauntlet,
// the first may also be among the rest, as it is when a pattern lists them all.
func gatherField(c *cli.Context, args []string, gauntlet bool, resultsDir string) (*field, error) {
	bots, err := app.ResolveBots(args)
	if err != nil {
		return nil, err
	}
	f := &field{bots: bots, submitted: map[*botarg.Bot]bool{}}
	if err := f.addClass(c); err != nil {
		return nil, err
	}
	if gauntlet {
		first := f.bots[0]
		f.bots = slices.DeleteFunc(f.bots, func(b *botarg.Bot) bool { return b != first && b.Same(first) })
	}
	if err := botarg.Distinguish(f.bots); err != nil {
		return nil, err
	}
	box, err := app.OpenSandbox(c, f.bots, resultsDir, c.String("bots-from"))
	if err != nil {
		return nil, err
	}
	return f, f.admit(c, box)
}

func (f *field) addClass(c *cli.Context) error {
	if !c.IsSet("bots-from") {
		if c.IsSet("run") {
			return errors.New("--run needs --bots-from")
		}
		return nil
	}
	class, err := botarg.Class(c.String("bots-from"), c.String("run"))
	for _, s := range class {
		if s.Err != nil {
			f.absent = append(f.absent, tournament.Absence{Name: s.Name, Cause: s.Err.Error()})
		} else {
			f.bots, f.submitted[s.Bot] = append(f.bots, s.Bot), true
		}
	}
	return err
}

// admit builds and tries every bot, so that none fails to start in mid-run.
func (f *field) admit(c *cli.Context, box *sandbox.Sandbox) error {
	digests, problems, inProcess := make([]string, len(f.bots)), make([]error, len(f.bots)), c.Bool("in-process")
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, b := range f.bots {
		group.Go(func() error {
			digests[i], problems[i] = f.ready(c.Context, b, box)
			return c.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, b := range f.bots {
		switch {
		case problems[i] == nil:
			f.entrants = append(f.entrants, tournament.Bot{Player: b.Player(inProcess), Digest: digests[i]})
		case f.submitted[b]:
			f.absent = append(f.absent, tournament.Absence{Name: b.Name, Cause: problems[i].Error()})
		default:
			return fmt.Errorf("bot %q: %w", b.Name, problems[i])
		}
	}
	slices.SortFunc(f.absent, func(a, b tournament.Absence) int { return strings.Compare(a.Name, b.Name) })
	return nil
}

func (f *field) ready(ctx context.Context, b *botarg.Bot, box *sandbox.Sandbox) (digest string, err error) {
	if err := b.Prepare(ctx, box); err != nil {
		return "", err
	}
	if digest, err = b.Digest(); err != nil || b.Spec != nil {
		return digest, err
	}
	if f.submitted[b] {
		return digest, tryFirstTurn(ctx, b)
	}
	running, err := process.Start(b.Command)
	if err != nil {
		return "", err
	}
	running.Stop()
	return digest, nil
}

// tryFirstTurn fails if the bot crashes before its first reply on several maps.
// Any other fault is for the games to count.
func tryFirstTurn(ctx context.Context, b *botarg.Bot) error {
	idle := referee.Player{New: func(engine.Setup) engine.Bot {
		return engine.BotFunc(func(*engine.State) []engine.Order { return nil })
	}}
	rules := replay.DefaultRules()
	rules.Turns = 1
	var crash replay.Fault
	for m := range maps.Random(0, 3) {
		result, err := referee.Play(ctx, referee.Game{Map: m, Players: [2]referee.Player{b.Player(false), idle}, Rules: rules})
		if err != nil || len(result.Faults) == 0 || result.Faults[0].Kind != replay.Crash {
			return err
		}
		crash = result.Faults[0]
	}
	return errors.New(strings.TrimSpace(fmt.Sprintf("it does not start: %s\n%s", crash.Detail, app.LastWords(crash))))
}

// describeAbsent lists, a line each, the submissions that cannot play.
func (f *field) describeAbsent() string {
	var b strings.Builder
	for _, a := range f.absent {
		cause, _, _ := strings.Cut(a.Cause, "\n")
		fmt.Fprintf(&b, "%s cannot play: %s\n", text.Line(a.Name), text.Line(strings.TrimSuffix(cause, ":")))
	}
	return b.String()
}

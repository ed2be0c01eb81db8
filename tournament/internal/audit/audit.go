// Package audit makes sure, by playing, that the bots of a run are what their files say.
package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/internal/trial"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Bot is one from disk, as its folder knows it.
type Bot struct {
	rundir.Bot
	Program *program.Program
	Tuned   bool // Each of its games has its own values.
}

// Before is for a run that has games to play, in a folder that may be nil. It rehearses the bots,
// and returns a sentence for each that no longer plays as it did there, or "".
func Before(ctx context.Context, folder *store.Store, bots []Bot, rules replay.Rules) (changes string, err error) {
	if err := rehearse(ctx, bots, rules); err != nil || folder == nil {
		return "", err
	}
	if err := folder.FindSamples(); err != nil {
		return "", err
	}
	return listChanges(ctx, folder.Dir, bots)
}

// rehearse fails for each bot that plays otherwise from its copy than where it lies.
func rehearse(ctx context.Context, bots []Bot, rules replay.Rules) error {
	problems := make([]error, len(bots))
	err := each(bots, func(i int, b Bot) error {
		rules := rules
		rules.Odds[0] = b.TurnTime
		if err := b.Program.Rehearse(ctx, rules); err != nil {
			problems[i] = fmt.Errorf("bot %q: %w", b.Name, err)
		}
		return ctx.Err()
	})
	return cmp.Or(err, errors.Join(problems...))
}

func listChanges(ctx context.Context, dir string, bots []Bot) (string, error) {
	changes := make([]string, len(bots))
	err := each(bots, func(i int, b Bot) (err error) {
		if changes[i], err = b.Change(ctx, dir); changes[i] != "" {
			changes[i] = fmt.Sprintf("the bot %q has changed: %s", b.Name, changes[i])
		}
		return err
	})
	return strings.Join(slices.DeleteFunc(changes, func(change string) bool { return change == "" }), "\n"), err
}

// After is like [Before] for the end of a run, and for the bots that can see more than their own
// files. It passes over a run too brief for anyone to have edited those. The folder's results
// then name a bot that has changed.
func After(ctx context.Context, folder *store.Store, bots []Bot, began time.Time) (string, error) {
	const brief, doubt = 5 * time.Second, "it changed during a run, so some of its games are another bot's"
	if folder == nil || time.Since(began) < brief {
		return "", nil
	}
	manifest := &folder.Ledger.Manifest
	var changes []string
	for _, b := range bots {
		if b.Program.Sandboxed() {
			continue
		}
		change, err := b.Change(ctx, folder.Dir)
		if err != nil {
			return "", err
		} else if change != "" {
			changes = append(changes, fmt.Sprintf("the bot %q: %s: %s", b.Name, doubt, change))
			manifest.Absent = append(manifest.Absent, rundir.Absence{Name: b.Name, Cause: doubt})
		}
	}
	if changes == nil {
		return "", nil
	}
	return strings.Join(changes, "\n"), manifest.Write(folder.Dir)
}

// Change feeds the bot its sample again, and says how it has changed, or "". One that does not
// even repeat itself now uses chance or the clock, and nothing can be told of it.
func (b Bot) Change(ctx context.Context, dir string) (string, error) {
	sample := store.ReadSample(dir, b.Bot)
	if sample.Replay == nil || b.Program.Learns() {
		return "", nil
	}
	player := b.Program.Player(b.Name)
	if b.Tuned {
		player.Params = store.TunedParams(sample.Result, sample.Seat)
	}
	game, then := trial.Recorded(sample.Replay, sample.Seat)
	now, err := game.Play(ctx, player)
	turn := then.Departure(now)
	if turn == 0 || err != nil {
		return "", err
	}
	changed, err := trial.Always(func() (bool, error) {
		again, err := game.Play(ctx, player)
		return now.Departure(again) == 0 && then.Departure(again) == turn, err
	})
	if !changed {
		return "", err
	}
	return fmt.Sprintf("its files are the same, but it now answers differently on turn %d of its game on %s\n"+
		"  look for a variable of your shell, a file that it opens by an absolute path, or a new interpreter or library", turn, sample.Result.Map), nil
}

func each(bots []Bot, do func(int, Bot) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, b := range bots {
		group.Go(func() error { return do(i, b) })
	}
	return group.Wait()
}

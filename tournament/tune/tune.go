// Package tune finds better values for a bot's parameters by playing games, and then
// checks on other maps whether they really are better.
package tune

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/internal/warm"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Tuning is a search for the best values, followed by a check of them. Its result
// depends on its seed and its games, and not on how many are played at once.
type Tuning struct {
	// Bot gets its values by its player's With method. In a game it is named after them.
	Bot    tournament.Bot
	Params []Param

	// Against, if not empty, are the opponents to do well against. Otherwise the bot plays
	// itself.
	Against []tournament.Bot

	// Games is the most to play. A fifth of them, up to 4,000, go to the check. With 0 it is
	// as many as the tuning in Dir began with, or else [DefaultGames].
	Games int

	// The rest are as in [tournament.Tournament].
	Rules      replay.Rules
	Seed       uint64
	Dir        string
	NoReplays  bool
	Executor   tournament.Executor
	Jobs       int
	Vet        func(context.Context) error
	OnProgress func(tournament.Progress)
	OnGame     func(*rundir.Game)
	OnStep     func(task string, done int)
	Notify     func(string)

	// OnNoEffect, if not nil, is called once if the values change no order in the first
	// trials, as happens when a bot does not read them.
	OnNoEffect func()
}

// DefaultGames is enough to tune a few parameters.
const DefaultGames = 1300

// Run plays the games that are missing. If it is cancelled or fails after it has begun,
// it returns the result so far as well as the error. A game that cannot be played ends
// it, since later trials depend on that game.
func (t *Tuning) Run(ctx context.Context) (*Result, error) {
	t, err := t.withGames()
	if err != nil {
		return nil, err
	}
	if err := t.check(); err != nil {
		return nil, err
	}
	return warm.Run(t.Dir, t.Notify, func(k *warm.Keeper) (*Result, error) {
		r, err := t.begin(ctx)
		if err != nil {
			return nil, err
		}
		r.keeper = k
		err = r.play(ctx)
		return r.schedule.result(), errors.Join(err, r.close())
	})
}

func (t *Tuning) bots() []tournament.Bot { return slices.Concat([]tournament.Bot{t.Bot}, t.Against) }

func (t *Tuning) check() error {
	const mostGames = 10_000_000
	fewestGames := newBudget(0, len(t.Against)).fewestGames()
	switch {
	case len(t.Params) == 0:
		return errors.New("there is no parameter to tune")
	case t.Games < fewestGames || t.Games > mostGames:
		return fmt.Errorf("a tuning takes %d to %d games, not %d", fewestGames, mostGames, t.Games)
	case t.Jobs < 0 || t.Jobs > tournament.MaxJobs:
		return fmt.Errorf("the jobs must be 0 to %d, not %d", tournament.MaxJobs, t.Jobs)
	case t.Rules.Odds != [2]time.Duration{}:
		return errors.New("a tuning gives time odds by Bot.TurnTime, not by seat")
	}
	names := map[string]bool{}
	for _, b := range t.bots() {
		if names[b.Name] {
			return fmt.Errorf("two bots are named %q", b.Name)
		}
		names[b.Name] = true
		if b.Learns() {
			return fmt.Errorf("%s learns from game to game, which would pass for an effect of the values: take state out of its settings", b.Name)
		}
		if err := t.rulesFor([2]tournament.Bot{b, b}).Check(); err != nil {
			return err
		}
	}
	return t.checkParams()
}

// checkParams lets a bot refuse the end of a range now, and not hours later.
func (t *Tuning) checkParams() error {
	start, err := StartOf(t.Params)
	if err != nil {
		return err
	}
	least, most := referee.Params{}, referee.Params{}
	for _, p := range t.Params {
		least[p.Name], most[p.Name] = p.Min, p.Max
	}
	for _, values := range []referee.Params{least, most, start} {
		if _, err := t.Bot.With(values); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tuning) rulesFor(bots [2]tournament.Bot) replay.Rules {
	rules := t.Rules
	rules.Odds = [2]time.Duration{bots[0].TurnTime, bots[1].TurnTime}
	return rules
}

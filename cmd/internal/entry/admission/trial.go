package admission

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/replay"
)

// DefaultMemory is the limit of a new folder in which other people's code may play.
const DefaultMemory = 2 << 30

// trials is how often a bot must fail its first turn to be thought unable to start.
const trials = 3

// tryStart fails if the bot always crashes before its first reply. Any other
// fault is for the games to count.
func tryStart(ctx context.Context, bot tournament.Bot, memory int64) error {
	rules := replay.DefaultRules()
	if bot.Program.Untrusted() {
		rules.Memory = memory
	}
	crashed := func(f replay.Fault) bool { return f.Kind == replay.Crash }
	crash, err := failsFirstTurn(ctx, bot, slices.Collect(maps.Random(0, trials)), rules, crashed)
	if crash == nil {
		return err
	}
	return doesNotStart(bot, crash.Detail, *crash)
}

// tryReply fails if the bot never gives a first reply under the rules.
func tryReply(ctx context.Context, bot tournament.Bot, rules replay.Rules) error {
	rules.FirstTurnTime = cmp.Or(rules.FirstTurnTime, 20*time.Second) // A trial must always end.
	fault, err := failsFirstTurn(ctx, bot, slices.Collect(maps.Random(0, trials)), rules, lacksReply)
	if fault == nil {
		return err
	}
	return doesNotStart(bot, say.FaultCause(*fault), *fault)
}

func doesNotStart(bot tournament.Bot, cause string, fault replay.Fault) error {
	return errors.New(strings.TrimSpace(fmt.Sprintf("it does not start: %s (%s)\n%s", cause, bot.Program, lastWords(bot, fault))))
}

// lastWords returns a fault's, and then any remedy for a file that the bot lacks.
func lastWords(bot tournament.Bot, fault replay.Fault) string {
	if bot.Program == nil {
		return say.LastWords(fault)
	}
	if remedy := bot.Program.Remedy(fault.Stderr + "\n" + fault.Stdout); remedy != "" {
		return say.LastWords(fault) + remedy + "\n"
	}
	return say.LastWords(fault)
}

// TryNamed fails if a bot that was named as an argument never gives a first reply on
// a run's first maps. Its games would be forfeits that say nothing of its play.
func TryNamed(ctx context.Context, f *field.Field, all iter.Seq[engine.Map], rules replay.Rules) error {
	var arenas []engine.Map
	for m := range all {
		arenas = append(arenas, m)
		if len(arenas) == trials {
			break
		}
	}
	problems := make([]error, len(f.Entrants))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, e := range f.Entrants {
		if e.Submitted {
			continue
		}
		group.Go(func() error {
			problems[i] = tryNamed(ctx, e, arenas, rules)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return errors.Join(problems...)
}

func tryNamed(ctx context.Context, e field.Entrant, arenas []engine.Map, rules replay.Rules) error {
	fault, err := failsFirstTurn(ctx, Bot(e), arenas, rules, lacksReply)
	if fault == nil {
		return err
	}
	return fmt.Errorf("bot %q never gives a first reply, so no game was played; %s\n%sTo look for the cause: %s",
		e.Name, say.FaultCause(*fault), lastWords(Bot(e), *fault), text.Command("planetwars", "check", e.Arg))
}

func lacksReply(f replay.Fault) bool {
	return f.Kind != replay.IllegalOrder && (f.Kind != replay.BadOutput || f.Detail == process.ErrTooLong.Error())
}

// failsFirstTurn returns the bot's last fault, if it has one that counts in every trial.
func failsFirstTurn(ctx context.Context, bot tournament.Bot, arenas []engine.Map, rules replay.Rules, counts func(replay.Fault) bool) (*replay.Fault, error) {
	if bot.Program != nil && bot.Program.HasReplied() {
		return nil, nil
	}
	if !process.CanLimitMemory { // A cluster's workers may still do so.
		rules.Memory = 0
	}
	var last replay.Fault
	for trial := range trials {
		seat := trial % 2
		job := tournament.Job{Map: arenas[trial%len(arenas)], Bots: [2]tournament.Bot{resigner(), resigner()}, Rules: rules, Seed: uint64(trial)}
		job.Bots[seat], job.Rules.Odds[seat] = bot, bot.TurnTime
		played, err := tournament.Local{}.Execute(ctx, job)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(played.Result.Faults, func(f replay.Fault) bool { return int(f.Player) == seat+1 })
		if i < 0 || !counts(played.Result.Faults[i]) {
			return nil, nil
		}
		last = played.Result.Faults[i]
	}
	return &last, nil
}

// resigner ends a game on its first turn, while its rival is told the true turn limit.
func resigner() (b tournament.Bot) {
	b.New = func(engine.Setup) engine.Bot {
		return engine.BotFunc(func(*engine.State) []engine.Order { return []engine.Order{{Source: -1}} })
	}
	return b
}

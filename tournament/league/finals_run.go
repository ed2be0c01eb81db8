package league

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/internal/finals"
	"github.com/planetwars/planetwars/tournament/internal/loop"
	"github.com/planetwars/planetwars/tournament/internal/monitor"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// runFinals plays round after round. Unlike a league it leaves no version out, as the schedule
// must be the same for all.
func (r *runner) runFinals(ctx context.Context, watch monitor.Monitor) error {
	if r.Games > 0 {
		return fmt.Errorf("%s holds finals, which have their own number of games", r.league.dir)
	}
	players, problems, err := r.prepareAll(ctx)
	for i, p := range players {
		if r.field.set(p.index, p); problems[i] != nil {
			err = errors.Join(err, fmt.Errorf("%s cannot play: %w", p.stored.Name, problems[i]))
		}
	}
	if err != nil {
		return err
	}
	if err := r.folder.Begin(!r.NoReplays); err != nil {
		return err
	}
	ledger := r.folder.Ledger
	r.sayPlan(len(players))
	for {
		table := finals.New(ledger)
		*r.planned = table.GamesDue()
		if r.report(); *r.planned <= ledger.Games() {
			return nil
		}
		if err := r.playRound(ctx, table.MapsDue(), watch); err != nil {
			return err
		}
		for _, p := range players {
			if p.bot.Program != nil && !p.bot.Program.Sandboxed() {
				err = errors.Join(err, r.audit(p))
			}
		}
		if err != nil {
			return err
		}
	}
}

func (r *runner) sayPlan(bots int) {
	m := r.folder.Ledger.Manifest
	perMap, most, end := finals.GamesPerMap(bots), len(r.arenas), ""
	if m.League.FreshMaps {
		most = m.Finals.Games / perMap
		end = fmt.Sprintf(" They end once every rank is sure, or at %d games.", most*perMap)
	}
	if most < finals.FewestMaps {
		end = fmt.Sprintf(" No rank will be sure, as that takes %d maps and they have %d.", finals.FewestMaps, most)
	}
	r.say("The finals have %d bots, and %d games on each map.%s", bots, perMap, end)
}

// playRound plays the games that are missing on the first so many maps.
func (r *runner) playRound(ctx context.Context, due int, watch monitor.Monitor) error {
	arenas := slices.Values(r.arenas)
	if m := r.folder.Ledger.Manifest; m.League.FreshMaps {
		arenas = maps.Random(m.Seed, due)
	}
	next, stop := iter.Pull(roundRobin(r.folder.Ledger, arenas))
	defer stop()
	before := r.played
	if err := r.newLoop(inOrder(next), r.playFinal, watch).Run(ctx); err != nil {
		return err
	} else if r.played == before {
		return fmt.Errorf("%s has maps that its seed does not give", r.league.dir)
	}
	return nil
}

// roundRobin yields each two bots in both seats, map by map.
func roundRobin(l *store.Ledger, arenas iter.Seq[engine.Map]) iter.Seq[loop.Match] {
	players := finals.Players(l.Manifest)
	return func(yield func(loop.Match) bool) {
		for arena := range arenas {
			match := firstMatchOn(l, arena)
			for i, first := range players {
				for _, second := range players[i+1:] {
					for _, match.Bots = range [][2]int32{{first, second}, {second, first}} {
						if !yield(match) {
							return
						}
						match.NewArena = false
					}
				}
			}
		}
	}
}

// inOrder is the schedule whose games depend on no result.
type inOrder func() (loop.Match, bool)

func (next inOrder) Next() (loop.Match, error) {
	if match, more := next(); more {
		return match, nil
	}
	return loop.Match{}, loop.ErrFinished
}

func (inOrder) Hear(store.Key) bool { return false }

func (r *runner) playFinal(ctx context.Context, match loop.Match, game rundir.Game) (*replay.Replay, error) {
	return r.Executor.Execute(ctx, r.job(match, game, [2]*player{r.field.get(match.Bots[0]), r.field.get(match.Bots[1])}))
}

package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/internal/audit"
	"github.com/planetwars/planetwars/tournament/internal/loop"
	"github.com/planetwars/planetwars/tournament/internal/monitor"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/internal/warm"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A run is a tuning that has been checked against its folder.
type run struct {
	*Tuning
	ledger   *store.Ledger
	store    *store.Store // It is nil without a folder.
	monitor  monitor.Monitor
	schedule *schedule
	keeper   *warm.Keeper
}

// begin writes to the folder only once all is well.
func (t *Tuning) begin(ctx context.Context) (_ *run, err error) {
	wanted := t.manifest()
	r := &run{Tuning: t, ledger: store.NewLedger(wanted), monitor: monitor.New(ctx, t.OnStep)}
	if t.Dir != "" {
		if r.store, err = store.Open(t.Dir, wanted, r.monitor); err != nil {
			return nil, err
		}
		r.ledger = r.store.Ledger
	}
	if err := r.enter(ctx, wanted); err != nil {
		return nil, errors.Join(err, r.close())
	}
	r.schedule = newSchedule(t, r.ledger)
	return r, nil
}

func (r *run) enter(ctx context.Context, wanted rundir.Manifest) error {
	if r.store != nil {
		if err := r.reconcile(wanted); err != nil {
			return err
		}
	}
	if r.ledger.Games() < r.ledger.Manifest.Planned {
		if err := r.vet(ctx); err != nil {
			return err
		}
	}
	if r.store == nil {
		return nil
	}
	if err := r.ledger.Manifest.Write(r.Dir); err != nil {
		return err
	}
	if err := r.keepPrograms(); err != nil {
		return err
	}
	return r.store.Begin(!r.NoReplays)
}

func (r *run) vet(ctx context.Context) error {
	if err := r.refuse(audit.Before(ctx, r.store, r.programs(), r.Rules)); err != nil || r.Vet == nil {
		return err
	}
	return r.Vet(ctx)
}

// refuse returns the error for an audit's findings.
func (r *run) refuse(changes string, err error) error {
	if changes != "" {
		return &tournament.ChangeError{Dir: r.Dir, Change: changes}
	}
	return err
}

func (r *run) close() error {
	if r.store == nil {
		return nil
	}
	return r.store.Close()
}

func (r *run) play(ctx context.Context) error {
	r.report()
	jobs := cmp.Or(r.Jobs, runtime.GOMAXPROCS(0))
	l := loop.Loop{
		Schedule: r.schedule, Jobs: func() int { return jobs }, Play: r.playGame, Keeper: r.keeper,
		Ledger: r.ledger, Store: r.store, OnGame: r.observe, Monitor: r.monitor,
	}
	if r.Jobs == 0 {
		l.Player = func(role int32) referee.Player { return r.botIn(role).Player }
	}
	began := time.Now()
	if err := l.Run(ctx); err != nil || r.store == nil {
		return err
	}
	if err := r.refuse(audit.After(ctx, r.store, r.programs(), began)); err != nil {
		return err
	}
	r.ledger.Manifest.Planned = r.ledger.Games() // There are fewer if there was nothing to check.
	return r.ledger.Manifest.Write(r.Dir)
}

// playGame is called from many goroutines.
func (r *run) playGame(ctx context.Context, match loop.Match, game rundir.Game) (*replay.Replay, error) {
	job := tournament.Job{ID: game.ID, Map: match.Arena, Seed: game.Seed, Keeper: r.keeper}
	var params [2]map[string]float64
	for seat, role := range match.Bots {
		bot := r.botIn(role)
		if values := r.schedule.valuesOf(match.Key, seat); values != nil {
			var err error
			if bot.Player, err = bot.With(values); err != nil {
				return nil, err
			}
			bot.Name, params[seat] = fmt.Sprintf("%s (%v)", bot.Name, values), values
		}
		job.Bots[seat] = bot
	}
	job.Rules = r.rulesFor(job.Bots)
	played, err := cmp.Or[tournament.Executor](r.Executor, tournament.Local{}).Execute(ctx, job)
	if err == nil {
		played.Result.Params = params
	}
	return played, err
}

func (t *Tuning) botIn(role int32) tournament.Bot {
	if role < store.FirstOpponent {
		return t.Bot
	}
	return t.Against[role-store.FirstOpponent]
}

func (r *run) observe(g *rundir.Game) {
	if r.OnGame != nil {
		r.OnGame(g)
	}
	r.report()
}

func (r *run) report() {
	if r.OnProgress != nil {
		total := r.ledger.Manifest.Planned
		r.OnProgress(tournament.Progress{Done: min(r.ledger.Games(), total), Total: total})
	}
}

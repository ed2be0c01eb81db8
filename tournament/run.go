package tournament

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/planetwars/planetwars/tournament/internal/audit"
	"github.com/planetwars/planetwars/tournament/internal/loop"
	"github.com/planetwars/planetwars/tournament/internal/monitor"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/internal/warm"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A run is a tournament that has been checked against its folder.
type run struct {
	*Tournament
	ledger  *store.Ledger
	store   *store.Store // It is nil without a folder.
	monitor monitor.Monitor

	entrants []int32      // It has the ledger's index of each of Bots.
	formerly []rundir.Bot // They are the ledger's bots before this run.
	toSave   mapList      // Its unsaved maps are stored before any game.
	requests []request    // They are the folder's, and this run's last.
	progress Progress
}

// begin checks the tournament against its folder, and writes to the folder only
// once all is well. Once the bots are entered, plan enters the maps and sets the progress.
func (t *Tournament) begin(ctx context.Context, plan func(*run) error) (_ *run, err error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	fresh := rundir.NewManifest(t.Rules, t.Seed)
	r := &run{Tournament: t, ledger: store.NewLedger(fresh), monitor: monitor.New(ctx, t.OnStep)}
	if t.Dir != "" {
		if r.store, err = store.Open(t.Dir, fresh, r.monitor); err != nil {
			return nil, err
		}
		r.ledger = r.store.Ledger
	}
	if err := r.enter(ctx, plan); err != nil {
		return nil, errors.Join(err, r.close())
	}
	return r, nil
}

func (r *run) enter(ctx context.Context, plan func(*run) error) error {
	if err := r.checkSettings(); err != nil {
		return err
	}
	if err := r.enterBots(); err != nil {
		return err
	}
	if err := plan(r); err != nil {
		return err
	}
	if r.progress.Done < r.progress.Total {
		if err := r.vet(ctx); err != nil {
			return err
		}
	}
	if r.store == nil {
		return nil
	}
	return r.save(ctx)
}

func (r *run) vet(ctx context.Context) error {
	changes, err := audit.Before(ctx, r.store, r.programs(), r.Rules)
	if changes != "" {
		return r.changed("%s", changes)
	}
	if err != nil || r.Vet == nil {
		return err
	}
	return r.Vet(ctx)
}

// save writes what the games will refer to, and readies the folder for them.
func (r *run) save(ctx context.Context) error {
	if err := r.ledger.Manifest.Write(r.Dir); err != nil {
		return err
	}
	if err := r.saveRequests(); err != nil {
		return err
	}
	if err := r.keepPrograms(ctx); err != nil {
		return err
	}
	if err := r.store.Begin(!r.NoReplays); err != nil || len(r.toSave.unsaved) == 0 {
		return err
	}
	step := r.monitor.Begin("saving maps")
	for m, err := range r.toSave.distinct {
		if err == nil && m.IsUnsaved {
			err = r.store.AddMap(m.Map)
		}
		if err := cmp.Or(err, step()); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) close() error {
	if r.store == nil {
		return nil
	}
	return r.store.Close()
}

// play runs a schedule, with as many games at a time as jobs says.
func (r *run) play(ctx context.Context, keeper *warm.Keeper, schedule loop.Schedule, jobs func() int) error {
	r.report()
	if r.progress.Done == r.progress.Total {
		return nil
	}
	bots := map[int32]Bot{}
	for i, index := range r.entrants {
		bots[index] = r.Bots[i]
	}
	executor := cmp.Or[Executor](r.Executor, Local{})
	l := loop.Loop{
		Schedule: schedule, Jobs: jobs, Keeper: keeper, Ledger: r.ledger, Store: r.store, OnGame: r.observe, OnReplay: r.OnReplay, Monitor: r.monitor,
		Play: func(ctx context.Context, m loop.Match, g rundir.Game) (*replay.Replay, error) {
			first, second := bots[m.Bots[0]], bots[m.Bots[1]]
			first.Player, second.Player = m.Player(0, first.Player, first.Program), m.Player(1, second.Player, second.Program)
			return executor.Execute(ctx, Job{ID: g.ID, Map: m.Arena, Bots: [2]Bot{first, second}, Rules: r.rulesFor(first, second), Seed: g.Seed, Keeper: keeper})
		},
	}
	if r.Jobs == 0 {
		l.Player = func(bot int32) referee.Player { return bots[bot].Player }
	}
	began := time.Now()
	if err := l.Run(ctx); err != nil {
		return err
	}
	changes, err := audit.After(ctx, r.store, r.programs(), began)
	if changes != "" {
		return r.changed("%s", changes)
	}
	return err
}

func (r *run) observe(g *rundir.Game) {
	if r.OnGame != nil {
		r.OnGame(g)
	}
	r.progress.Done++
	r.report()
}

func (r *run) report() {
	if r.OnProgress != nil {
		r.progress.Leader = leader(r.ledger)
		r.OnProgress(r.progress)
	}
}

// leader returns the name of the bot with the best score, or "".
func leader(l *store.Ledger) string {
	name, best := "", 0.0
	for i, tally := range l.Tallies {
		if score := tally.Score(); score > best {
			name, best = l.Manifest.Bots[i].Name, score
		}
	}
	return name
}

package league

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/internal/loop"
	"github.com/planetwars/planetwars/tournament/internal/monitor"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/internal/warm"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Run says how to play a league's games.
type Run struct {
	// Games, if not 0, is how many to play, useful or not. Which games those are then does not
	// depend on Jobs or on the Executor. Otherwise the run goes on until its context is done, lets
	// quick bots play on beside slow ones, and idles while there is nothing useful to learn.
	Games int

	// Find returns the player with a digest, for bots that are not from disk.
	Find func(digest string) (referee.Player, bool)

	// Executor is [tournament.Local] if nil. Jobs, if 0, is as in [tournament.Tournament], or
	// follows the executor's method Slots() int if it has one.
	Executor  tournament.Executor
	Jobs      int
	NoReplays bool
	NoSandbox bool // It is as in [program.Options].

	// These may be nil, and are as in [tournament.Tournament]. Notify is told in words of
	// bots that join and leave, and of idling.
	OnProgress func(Progress)
	OnStep     func(task string, done int)
	OnReplay   func(*rundir.Game, *replay.Replay) error
	Notify     func(string)
}

// Progress is how far a run has got.
type Progress struct {
	Played int // This run has played so many.
	Games  int // The league has so many.
	Bots   int // So many are in play.

	// Planned is how many games it will have at the end of the run or, in the finals, of the round.
	// It is 0 if no end is in view.
	Planned int
}

// A runner is a run at work. Its fields belong to the loop's goroutine, unless they say
// otherwise.
type runner struct {
	Run
	league    *League
	folder    *store.Store
	arenas    []engine.Map // They are the league's own, if it has any.
	schedule  *schedule    // Finals have none.
	workspace *program.Workspace
	field     field
	played    int
	keeper    *warm.Keeper
	planned   *int // The league will have so many games. It is 0 without Games, and outlasts a fresh start.

	changes    chan func() error // They are for the loop to make.
	background sync.WaitGroup
}

// Run plays games until it has played r.Games, something fails, or ctx is done, which
// is no error. A version that cannot be made ready is left out, and tried again now and
// then; if it still is at the end, the error says so. Finals end by themselves, and need every version.
func (l *League) Run(ctx context.Context, r Run) error {
	if r.Games < 0 || r.Jobs < 0 || r.Jobs > tournament.MaxJobs {
		return fmt.Errorf("games cannot be negative, and jobs must be 0 to %d", tournament.MaxJobs)
	}
	r.Executor = cmp.Or[tournament.Executor](r.Executor, tournament.Local{})
	var planned int
	_, err := warm.Run(l.dir, r.Notify, func(k *warm.Keeper) (none struct{}, _ error) {
		running := &runner{Run: r, league: l, keeper: k, planned: &planned, changes: make(chan func() error)}
		err := running.run(ctx)
		if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
			err = nil
		}
		return none, errors.Join(append(running.field.problems(), err, running.close())...)
	})
	return err
}

func (r *runner) run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer r.background.Wait()
	defer stop()
	monitor := monitor.New(ctx, r.OnStep)
	if err := r.open(ctx, monitor); err != nil {
		return err
	}
	if r.league.isFinals {
		return r.runFinals(ctx, monitor)
	}
	if games := r.folder.Ledger.Games(); r.Games > 0 {
		*r.planned = cmp.Or(*r.planned, games+r.Games)
		r.Games = *r.planned - games
	}
	r.schedule = newSchedule(r.folder.Ledger, r.arenas, r.Games, r.jobs, r.sayIdle)
	if err := r.gather(ctx); err != nil {
		return err
	}
	if r.Games > 0 && len(r.schedule.players) < 2 {
		return errTooFew
	}
	if err := r.recordPlan(ctx); err != nil {
		return err
	}
	if err := r.folder.Begin(!r.NoReplays); err != nil {
		return err
	}
	r.schedule.completePairs()
	r.background.Go(func() { repeat(ctx, watchInterval, r.watch) })
	r.background.Go(func() { repeat(ctx, auditInterval, r.auditAgain) })
	r.report()
	return r.newLoop(r.schedule, r.play, monitor).Run(ctx)
}

func (r *runner) newLoop(s loop.Schedule, play func(context.Context, loop.Match, rundir.Game) (*replay.Replay, error), monitor monitor.Monitor) *loop.Loop {
	l := &loop.Loop{
		Schedule: s, Jobs: r.jobs, Play: play, Keeper: r.keeper, Ledger: r.folder.Ledger, Store: r.folder,
		OnGame: r.observe, OnReplay: r.OnReplay, Changes: r.changes, Monitor: monitor,
	}
	if _, isCluster := r.Executor.(slotted); r.Jobs == 0 && !isCluster {
		l.Player = r.field.playerOf
	}
	return l
}

func (r *runner) open(ctx context.Context, monitor monitor.Monitor) (err error) {
	dir := r.league.dir
	if r.folder, err = store.Open(dir, rundir.Manifest{}, monitor); err != nil {
		return err
	}
	switch m := r.folder.Ledger.Manifest; {
	case !m.IsLeague():
		return fmt.Errorf("%s %w", dir, ErrNoLeague)
	case m.RulesVersion != engine.RulesVersion:
		return fmt.Errorf("%s was played under version %d of the rules, and this release has %d", dir, m.RulesVersion, engine.RulesVersion)
	}
	if r.arenas, err = ownMaps(r.folder.Reader); err != nil {
		return err
	}
	if r.workspace, err = program.Open(ctx, program.Options{Sandbox: r.league.settings.Sandbox, NoSandbox: r.NoSandbox, Exclude: []string{dir}}); err != nil {
		return err
	}
	return r.folder.FindSamples()
}

// recordPlan lets the results say how far an interrupted run got.
func (r *runner) recordPlan(ctx context.Context) error {
	return rundir.EditManifest(ctx, r.league.dir, func(m *rundir.Manifest) error {
		m.Planned = *r.planned
		return nil
	})
}

func (r *runner) close() error {
	var errs []error
	if r.workspace != nil {
		errs = append(errs, r.workspace.Close())
	}
	if r.folder != nil {
		errs = append(errs, r.folder.Close())
	}
	return errors.Join(errs...)
}

// A slotted executor says how many games it can play at once.
type slotted interface{ Slots() int }

// jobs keeps a cluster's queue short, so that a new version does not wait behind it.
func (r *runner) jobs() int {
	if r.Jobs > 0 {
		return r.Jobs
	}
	if cluster, ok := r.Executor.(slotted); ok {
		return 2 * max(cluster.Slots(), 1)
	}
	return runtime.GOMAXPROCS(0)
}

func (r *runner) observe(*rundir.Game) {
	r.played++
	r.report()
}

func (r *runner) report() {
	if r.OnProgress != nil {
		r.OnProgress(Progress{Played: r.played, Games: r.folder.Ledger.Games(), Bots: len(r.field.ready), Planned: *r.planned})
	}
}

func (r *runner) say(format string, args ...any) {
	if r.Notify != nil {
		r.Notify(fmt.Sprintf(format, args...))
	}
}

func (r *runner) sayIdle() {
	if len(r.schedule.players) < 2 {
		r.say("Waiting for two bots that can play.")
	} else {
		r.say("More games would teach little. Waiting for a new bot or version.")
	}
}

// inLoop has the loop make a change, unless the run is over.
func (r *runner) inLoop(ctx context.Context, change func() error) {
	select {
	case r.changes <- change:
	case <-ctx.Done():
	}
}

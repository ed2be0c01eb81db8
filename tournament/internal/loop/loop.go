// Package loop is the one run loop. A game flows one way through it: a schedule
// chooses it, an executor plays it, the store commits it, and observers hear of it.
package loop

import (
	"context"
	"errors"
	"fmt"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/internal/monitor"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/internal/warm"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Match is a game that a schedule asks for.
type Match struct {
	store.Key
	Arena    engine.Map
	NewArena bool // The folder has yet to store it.

	states [2]state // They are its bots', once it has started.
}

// A state is where a bot that learns keeps that, and how many games it has played.
type state struct {
	dir    string
	played int
}

// Player returns who takes a seat: the given player, unless its program learns.
func (m Match) Player(seat int, player referee.Player, p *program.Program) referee.Player {
	if p == nil || !p.Learns() {
		return player
	}
	return p.Learner(player.Name, m.states[seat].dir, m.states[seat].played)
}

// A Schedule chooses games. It does no I/O, and reads results from the ledger.
type Schedule interface {
	// Next returns a game, [ErrWait], [ErrFinished], or an error that ends the run. A
	// game that the ledger already has is passed over.
	Next() (Match, error)

	// Hear is told that a game has ended. If the ledger lacks it, it has no result.
	// Returning true ends the run at once.
	Hear(store.Key) (decided bool)
}

// What a schedule may answer in place of a game.
var (
	ErrWait     = errors.New("no game until one ends, or something changes")
	ErrFinished = errors.New("no more games")
)

// The errors from Play that cost only one game.
var (
	ErrUnplayable = errors.New("could not be played") // It is reported when the run ends.
	ErrWithdrawn  = errors.New("no longer wanted")
)

// A Loop plays a schedule. All that it calls, except Play and OnReplay, it calls from
// the goroutine of [Loop.Run], so that nothing needs a lock to use the ledger.
type Loop struct {
	Schedule Schedule
	Jobs     func() int // It says how many games may be in play now.
	Play     func(context.Context, Match, rundir.Game) (*replay.Replay, error)

	// Player, if not nil, returns a bot by its index in the ledger. Jobs is then this machine's
	// cores, of which a game takes two if both its bots may think for long.
	Player func(bot int32) referee.Player

	// Keeper, if not nil, is the one that Play uses. It rests whenever no game is in play.
	Keeper *warm.Keeper

	Ledger *store.Ledger
	Store  *store.Store // It is nil to keep nothing.

	// The observers hear of a game once it is committed. OnReplay, which may be nil, is
	// for heavy work: its calls overlap, and each holds its game's place among the jobs.
	OnGame   func(*rundir.Game)
	OnReplay func(*rundir.Game, *replay.Replay) error

	// Changes, if not nil, brings work to do between games, after which the schedule is
	// asked again. An error ends the run.
	Changes <-chan func() error

	Monitor monitor.Monitor
}

// A run is a loop at work.
type run struct {
	*Loop
	ctx  context.Context // It ends when no more games are wanted.
	stop context.CancelCauseFunc

	finished bool
	held     *Match         // It is the next game, if too few jobs were free for it, or a learner was not.
	learning map[int32]bool // It has the bots that learn, and are in a game.
	workers  int
	tasks    int // The workers have so many.
	busyJobs int // The tasks take up so many.
	todo     chan task
	returns  chan func() error // It brings what each leaves for the loop to do.
	unplayed []error
}

var errDecided = errors.New("decided")

// Run plays until the schedule is finished or decided, something fails or ctx is done.
// A game that is cut short is never recorded.
func (l *Loop) Run(ctx context.Context) error {
	r := &run{Loop: l, todo: make(chan task), returns: make(chan func() error), learning: map[int32]bool{}}
	defer close(r.todo)
	r.ctx, r.stop = context.WithCancelCause(ctx)
	defer r.stop(nil)
	var failure error
	fail := func(err error) {
		if err != nil && (failure == nil || errors.Is(failure, errDecided) && !errors.Is(err, context.Canceled)) {
			failure = err
			r.stop(err)
		}
	}
	for {
		fail(r.startGames())
		if r.tasks == 0 && l.Keeper != nil {
			fail(l.Keeper.Rest(ctx))
		}
		if r.tasks == 0 && (r.finished || failure != nil) {
			break
		}
		fail(r.await())
	}
	if failure != nil && !errors.Is(failure, errDecided) {
		return failure
	}
	return r.unplayedError()
}

// startGames fills the free jobs.
func (r *run) startGames() error {
	passOver := r.Monitor.Begin("passing over played games")
	for !r.finished && r.busyJobs < r.Jobs() {
		match, err := r.next()
		switch {
		case errors.Is(err, ErrFinished):
			r.finished = true
			return nil
		case r.ctx.Err() != nil, errors.Is(err, ErrWait):
			return r.ctx.Err()
		case err != nil:
		case r.Ledger.Has(match.Key):
			err = passOver()
		case r.busyJobs+r.demandOf(match).jobs > r.Jobs(), r.learning[match.Bots[0]], r.learning[match.Bots[1]]:
			r.held = new(match)
			return nil
		default:
			err = r.start(match)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) next() (Match, error) {
	held := r.held
	if held == nil {
		return r.Schedule.Next()
	}
	r.held = nil
	return *held, nil
}

// await does the next thing that a task or a change leaves to the loop.
func (r *run) await() error {
	var done <-chan struct{}
	if r.tasks == 0 { // Any tasks end with the context.
		done = r.ctx.Done()
	}
	select {
	case then := <-r.returns:
		return then()
	case change := <-r.Changes:
		return change()
	case <-done:
		return r.ctx.Err()
	}
}

// A task is work for another goroutine. It returns what the loop must do afterwards.
type task func() (then func() error)

// spawn gives a task that takes up so many jobs to a worker. Those are kept, as a game
// grows a deep stack.
func (r *run) spawn(jobs int, t task) {
	r.tasks++
	r.busyJobs += jobs
	if r.tasks > r.workers {
		r.workers++
		go r.work()
	}
	r.todo <- func() func() error {
		then := t()
		return func() error {
			r.tasks--
			r.busyJobs -= jobs
			return then()
		}
	}
}

func (r *run) work() {
	for t := range r.todo {
		r.returns <- t()
	}
}

func (r *run) unplayedError() error {
	switch len(r.unplayed) {
	case 0:
		return nil
	case 1:
		return r.unplayed[0]
	}
	return fmt.Errorf("%w (and %d more games could not be played)", r.unplayed[0], len(r.unplayed)-1)
}

package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/engine"
)

// A run is a tournament being played.
type run struct {
	*Tournament
	store    *store      // nil without a folder
	entrants []int32     // the ledger's index of each of Bots
	formerly []storedBot // the ledger's bots before this run
	mapOrder []int32     // the ledger's index of each of Maps

	// decided, if not nil, is asked after each game whether to stop early.
	decided func() bool

	mu       sync.Mutex // guards what follows
	ledger   *ledger
	progress Progress
	unplayed []unplayedGame
}

type unplayedGame struct {
	key gameKey
	err error
}

func (r *run) close() error {
	if r.store == nil {
		return nil
	}
	return r.store.close()
}

// errDecided stops a run whose question has been answered.
var errDecided = errors.New("decided")

func (r *run) playAll(ctx context.Context) error {
	r.report()
	if r.isDecided() || r.progress.Done == r.progress.Total {
		return nil
	}
	group, gamesCtx := errgroup.WithContext(ctx)
	jobs := cmp.Or(r.Jobs, DefaultJobs(r.Bots))
	queue := make(chan scheduled, min(jobs, r.progress.Total))
	var unhired atomic.Int64
	var work func() error
	hire := func() {
		if unhired.Add(-1) >= 0 {
			group.Go(work)
		}
	}
	work = func() error {
		for game := range queue {
			if err := r.play(gamesCtx, game); err != nil {
				return err
			}
			hire()
		}
		return nil
	}
	unhired.Store(int64(cap(queue)))
	for range r.firstJobs(cap(queue)) {
		hire()
	}
	feedErr := r.feed(gamesCtx, queue)

	switch err := group.Wait(); {
	case errors.Is(err, errDecided):
	case err != nil:
		return err
	case r.progress.Done < r.progress.Total && ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(feedErr, errMapsDiffer):
		return feedErr
	}
	return r.unplayedError()
}

func (r *run) isDecided() bool { return r.decided != nil && r.decided() }

func (r *run) unplayedError() error {
	switch len(r.unplayed) {
	case 0:
		return nil
	case 1:
		return r.unplayed[0].err
	}
	return fmt.Errorf("%w (and %d more games could not be played)", r.unplayed[0].err, len(r.unplayed)-1)
}

// firstJobs returns how many games to play at once at the start; each game that
// ends adds one more. A run that may stop early starts small, because its first
// games could otherwise wait behind hundreds that it will never need.
func (r *run) firstJobs(jobs int) int {
	const cautious = 32
	if r.decided != nil {
		return min(jobs, cautious)
	}
	return jobs
}

// feed queues the games that are missing, and closes the queue.
func (r *run) feed(ctx context.Context, queue chan<- scheduled) error {
	defer close(queue)
	skip := r.pacer(ctx).begin("passing over played games")
	return r.schedule(func(game scheduled) error {
		r.mu.Lock()
		_, played := r.ledger.games[game.key]
		r.mu.Unlock()
		if played {
			return skip()
		}
		select {
		case queue <- game:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	})
}

func (r *run) play(ctx context.Context, s scheduled) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	game := r.ledger.identify(s.key)
	first, second := r.Bots[s.seats[0]], r.Bots[s.seats[1]]
	job := Job{ID: game.ID, Map: s.arena, Bots: [2]Bot{first, second}, Rules: r.rulesFor(first, second), Seed: game.Seed}
	executor := r.Executor
	if executor == nil {
		executor = Local{}
	}
	played, err := executor.Execute(ctx, job)
	if err != nil {
		return r.failed(ctx, s.key, job, err)
	}
	// A signal that stops the run may have reached the bots too.
	if played.Result.Reason == engine.Forfeit && ctx.Err() != nil {
		return ctx.Err()
	}
	game.setResult(played)
	if r.store != nil && !r.NoReplays {
		if err := r.store.writeReplay(game.ID, played); err != nil {
			return err
		}
	}
	return r.record(&game)
}

// failed returns the error that ends the run, or nil if only this game is lost.
func (r *run) failed(ctx context.Context, key gameKey, job Job, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	err = fmt.Errorf("%s against %s on %s: %w", job.Bots[0].Name, job.Bots[1].Name, job.Map.Name, err)
	if !errors.Is(err, ErrUnplayable) {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unplayed = append(r.unplayed, unplayedGame{key, err})
	return r.stopIfDecided()
}

func (r *run) record(game *Game) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.ledger.check(game); err != nil {
		return err
	}
	if r.store != nil {
		if err := r.store.games.append(game); err != nil {
			return err
		}
	}
	r.ledger.add(game)
	if r.OnGame != nil {
		r.OnGame(game)
	}
	r.progress.Done++
	r.report()
	return r.stopIfDecided()
}

func (r *run) stopIfDecided() error {
	if r.isDecided() {
		return errDecided
	}
	return nil
}

func (r *run) report() {
	if r.OnProgress != nil {
		r.progress.Leader = r.ledger.leader()
		r.OnProgress(r.progress)
	}
}

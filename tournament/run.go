package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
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

	mu       sync.Mutex // guards what follows, and the store's journal
	ledger   *ledger
	progress Progress
	unplayed []error
}

// begin checks the tournament against its folder, and writes to the folder only
// once all is well.
func (t *Tournament) begin(ctx context.Context) (_ *run, err error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	r := &run{Tournament: t, ledger: newLedger(newManifest(t))}
	if t.Dir != "" {
		if r.store, r.ledger, err = openStore(t.Dir, newManifest(t)); err != nil {
			return nil, err
		}
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, r.close())
		}
	}()
	if err := r.checkSettings(); err != nil {
		return nil, err
	}
	if err := r.enterBots(ctx); err != nil {
		return nil, err
	}
	unsaved, err := r.enterMaps()
	if err != nil || r.store == nil {
		return r, err
	}
	if err := r.store.save(r.ledger.manifest, r.mapsToSave(unsaved)); err != nil {
		return nil, err
	}
	return r, r.keepPrograms()
}

func (r *run) mapsToSave(positions map[int]bool) iter.Seq[storedMap] {
	return func(yield func(storedMap) bool) {
		if len(positions) == 0 {
			return
		}
		for position, m := range r.maps() {
			stored := r.ledger.maps[r.mapOrder[position]]
			if stored.Text = string(protocol.Format(m.Start)); positions[position] && !yield(stored) {
				return
			}
		}
	}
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
	r.countGames()
	if r.report(); r.decided != nil && r.decided() {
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
	r.feed(gamesCtx, queue)

	switch err := group.Wait(); {
	case errors.Is(err, errDecided):
		return nil
	case err != nil:
		return err
	case r.progress.Done < r.progress.Total && ctx.Err() != nil:
		return ctx.Err()
	case len(r.unplayed) > 1:
		return fmt.Errorf("%w (and %d more games could not be played)", r.unplayed[0], len(r.unplayed)-1)
	}
	return errors.Join(r.unplayed...)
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
func (r *run) feed(ctx context.Context, queue chan<- scheduled) {
	defer close(queue)
	for game := range r.schedule() {
		r.mu.Lock()
		_, played := r.ledger.games[game.key]
		r.mu.Unlock()
		if played {
			continue
		}
		select {
		case queue <- game:
		case <-ctx.Done():
			return
		}
	}
}

func (r *run) play(ctx context.Context, s scheduled) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	game := r.ledger.identify(s.key)
	job := Job{ID: game.ID, Map: s.arena, Bots: [2]Bot{r.Bots[s.seats[0]], r.Bots[s.seats[1]]}, Rules: r.Rules, Seed: game.Seed}
	executor := r.Executor
	if executor == nil {
		executor = Local{}
	}
	played, err := executor.Execute(ctx, job)
	if err != nil {
		return r.failed(ctx, job, err)
	}
	// A signal that stops the run may have reached the bots too.
	if played.Result.Reason == engine.Forfeit && ctx.Err() != nil {
		return ctx.Err()
	}
	game.Result = played.Result
	game.setThinking(played.Turns)
	if r.store != nil && !r.NoReplays {
		if err := r.store.writeReplay(game.ID, played); err != nil {
			return err
		}
	}
	return r.record(s.key, &game)
}

// failed returns the error that ends the run, or nil if only this game is lost.
func (r *run) failed(ctx context.Context, job Job, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	err = fmt.Errorf("%s against %s on %s: %w", job.Bots[0].Name, job.Bots[1].Name, job.Map.Name, err)
	if !errors.Is(err, ErrUnplayable) {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unplayed = append(r.unplayed, err)
	return nil
}

func (r *run) record(key gameKey, game *Game) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.store != nil {
		if err := r.store.games.append(game); err != nil {
			return err
		}
	}
	if err := r.ledger.add(key, &game.Result); err != nil {
		return err
	}
	r.progress.Done++
	if r.report(); r.decided != nil && r.decided() {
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

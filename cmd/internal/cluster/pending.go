package cluster

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A pendingGame is what a runner knows of a game that it is waiting for.
type pendingGame struct {
	job      tournament.Job
	entrants [2]entrant
	began    time.Time
	resend   chan struct{} // It has room for one request.
	queued   atomic.Bool   // The server has stored its job.

	settling sync.Once
	settled  chan struct{} // It is closed once replay or err is set.
	replay   *replay.Replay
	err      error

	mu       sync.Mutex
	holders  map[string]bool // These workers have claimed it and not reported since.
	failures int
}

func newPendingGame(job tournament.Job, share bool) *pendingGame {
	return &pendingGame{
		job: job, entrants: [2]entrant{entrantOf(job.Bots[0], share), entrantOf(job.Bots[1], share)}, began: time.Now(),
		resend: make(chan struct{}, 1), settled: make(chan struct{}), holders: map[string]bool{},
	}
}

// settle ends the wait. Only the first call counts.
func (g *pendingGame) settle(r *replay.Replay, err error) {
	g.settling.Do(func() {
		g.replay = r
		g.err = err
		close(g.settled)
	})
}

func (g *pendingGame) giveUp(cause error) {
	g.settle(nil, fmt.Errorf("%w: %w", tournament.ErrUnplayable, cause))
}

func (g *pendingGame) isSettled() bool {
	select {
	case <-g.settled:
		return true
	default:
		return false
	}
}

// queueAgain is for a game whose job has left the queue.
func (g *pendingGame) queueAgain() {
	g.queued.Store(false)
	select {
	case g.resend <- struct{}{}:
	default:
	}
}

// claim reports whether a worker should play the game. It gives up on one that
// seems to kill its workers. A holder that has been heard again was only paused
// or cut off, and does not count.
func (g *pendingGame) claim(worker string, workers *roster) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if gone := workers.countGone(slices.Collect(maps.Keys(g.holders))); gone >= maxAttempts {
		g.giveUp(fmt.Errorf("%d workers stopped while playing it", gone))
	}
	g.holders[worker] = true
	return !g.isSettled()
}

// release ends a worker's claim. A failure uses up an attempt.
func (g *pendingGame) release(worker string, failure error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.holders, worker)
	if failure == nil {
		return
	}
	g.failures++
	if g.failures >= maxAttempts {
		g.giveUp(fmt.Errorf("worker %s: %w", worker, failure))
	}
}

// pendingGames holds a runner's games by id. The zero value is empty.
type pendingGames struct {
	mu    sync.Mutex
	games map[string]*pendingGame
}

func (p *pendingGames) add(game *pendingGame) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.games == nil {
		p.games = map[string]*pendingGame{}
	}
	p.games[game.job.ID] = game
}

func (p *pendingGames) remove(game *pendingGame) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.games, game.job.ID)
}

// find returns nil for a game that is no longer wanted.
func (p *pendingGames) find(id string) *pendingGame {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.games[id]
}

func (p *pendingGames) all() []*pendingGame {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Collect(maps.Values(p.games))
}

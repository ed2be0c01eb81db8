package tournament

import (
	"context"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/internal/loop"
	"github.com/planetwars/planetwars/tournament/internal/warm"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Job is one game to play.
type Job struct {
	ID    string // It is the same for the same map, bots, seats and round.
	Map   engine.Map
	Bots  [2]Bot
	Rules replay.Rules
	Seed  uint64

	// Keeper, if not nil, has the processes that the run keeps alive, for [Local] to use.
	Keeper *warm.Keeper
}

// An Executor plays games, here or elsewhere.
type Executor interface {
	// Execute plays a job, and may be called from many goroutines. A bot's
	// fault is part of the replay. An error is never scored, and ends the run
	// unless it wraps [ErrUnplayable].
	Execute(ctx context.Context, job Job) (*replay.Replay, error)
}

// ErrUnplayable marks an error that concerns only one game. The run plays the
// others and then reports it.
var ErrUnplayable = loop.ErrUnplayable

// Package executor plays a command's games here or on a cluster. It records the command in the
// run's folder before the first game, so that no game is there without it.
package executor

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"

	"github.com/planetwars/planetwars/cmd/internal/cli/history"
	"github.com/planetwars/planetwars/cmd/internal/cluster"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// An Executor is closed after its run, and then records a command that changed the folder
// without playing.
type Executor interface {
	tournament.Executor
	io.Closer
}

// A SetupError is a failure to set a run up, which is no one game's.
type SetupError struct{ error }

// Local returns an executor that plays on this machine.
func Local(recorder *history.Recorder) Executor { return local{recorder} }

type local struct{ recorder *history.Recorder }

func (l local) Execute(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
	if err := l.recorder.Record(); err != nil {
		return nil, SetupError{err}
	}
	return tournament.Local{}.Execute(ctx, job)
}

func (l local) Close() error { return l.recorder.RecordIfChanged() }

// Remote returns an executor that connects to a cluster only for the first game. By then the run
// holds its folder, so it cannot disturb another run's queue; and a run with nothing to play
// needs no server.
func Remote(ctx context.Context, recorder *history.Recorder, server cluster.Server, run cluster.Run) Executor {
	r := &remote{recorder: recorder}
	r.connect = sync.OnceValues(func() (*cluster.Executor, error) {
		if err := recorder.Record(); err != nil {
			return nil, err
		}
		connected, err := cluster.NewExecutor(ctx, server, run)
		r.connected.Store(connected)
		return connected, err
	})
	return r
}

type remote struct {
	recorder  *history.Recorder
	connect   func() (*cluster.Executor, error)
	connected atomic.Pointer[cluster.Executor]
}

func (r *remote) Execute(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
	connected, err := r.connect()
	if err != nil {
		return nil, SetupError{err}
	}
	return connected.Execute(ctx, job)
}

// Slots lets a league offer as many games as the workers can take.
func (r *remote) Slots() int {
	if connected := r.connected.Load(); connected != nil {
		return connected.Slots()
	}
	return 0
}

func (r *remote) Close() (err error) {
	if connected := r.connected.Load(); connected != nil {
		err = connected.Close()
	}
	return errors.Join(err, r.recorder.RecordIfChanged())
}

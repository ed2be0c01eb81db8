package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/cluster"
	"github.com/planetwars/planetwars/tournament/replay"
)

func natsFlags(usage string) []cli.Flag {
	const category = "Cluster:"
	return []cli.Flag{
		&cli.StringFlag{Category: category, Name: "nats", Usage: usage},
		&cli.StringFlag{Category: category, Name: "creds", Usage: "NATS credentials `FILE` [$NATS_CREDS]; $NATS_USER, $NATS_PASSWORD and $NATS_TOKEN work too"},
		&cli.StringFlag{Category: category, Name: "nkey", Usage: "NATS nkey seed `FILE` [$NATS_NKEY]"},
		&cli.StringFlag{Category: category, Name: "tlscert", Usage: "TLS client certificate `FILE` [$NATS_CERT]"},
		&cli.StringFlag{Category: category, Name: "tlskey", Usage: "TLS private key `FILE` [$NATS_KEY]"},
		&cli.StringFlag{Category: category, Name: "tlsca", Usage: "TLS certificate authority `FILE` [$NATS_CA]"},
	}
}

// readServer reads the [natsFlags] and the variables of NATS's own tools.
func readServer(c *cli.Context) cluster.Server {
	take := func(flag, variable string) string { return cmp.Or(c.String(flag), os.Getenv(variable)) }
	return cluster.Server{
		URL:  take("nats", "NATS_URL"),
		User: take("", "NATS_USER"), Password: take("", "NATS_PASSWORD"), Token: take("", "NATS_TOKEN"),
		Credentials: take("creds", "NATS_CREDS"), NKey: take("nkey", "NATS_NKEY"),
		Cert: take("tlscert", "NATS_CERT"), Key: take("tlskey", "NATS_KEY"), CA: take("tlsca", "NATS_CA"),
	}
}

// A remote is a cluster that is set up only for the first game. By then the run
// holds its folder, so it cannot disturb another run's queue; and a run with
// nothing to play needs no server.
type remote struct {
	connect  func() (*cluster.Executor, error)
	executor atomic.Pointer[cluster.Executor]
}

// newExecutor returns one that plays where the flags say, and a function to call after the run.
// Between them they record the command in the run's folder, if it adds to that.
func newExecutor(c *cli.Context, run cluster.Run) (_ tournament.Executor, release func() error) {
	recorder := newRecorder(c, run.Dir)
	if !c.IsSet("nats") {
		return recordingLocal{recorder}, recorder.RecordIfChanged
	}
	r := new(remote)
	r.connect = sync.OnceValues(func() (*cluster.Executor, error) {
		if err := recorder.Record(); err != nil {
			return nil, err
		}
		executor, err := cluster.NewExecutor(c.Context, readServer(c), run)
		r.executor.Store(executor)
		return executor, err
	})
	return r, func() error { return errors.Join(r.close(), recorder.RecordIfChanged()) }
}

// useExecutor gives t its [newExecutor].
func useExecutor(c *cli.Context, t *tournament.Tournament, notify func(string)) (release func() error) {
	if c.IsSet("nats") {
		t.Jobs = cmp.Or(t.Jobs, cluster.DefaultJobs)
	}
	sandbox := c.Bool("sandbox") || slices.ContainsFunc(t.Bots, func(b tournament.Bot) bool { return b.Program != nil && b.Program.Sandboxed() })
	t.Executor, release = newExecutor(c, cluster.Run{Bots: t.Bots, Dir: t.Dir, Sandbox: sandbox, Notify: notify})
	return release
}

// Slots lets a league offer as many games as the workers can take.
func (r *remote) Slots() int {
	if executor := r.executor.Load(); executor != nil {
		return executor.Slots()
	}
	return 0
}

func (r *remote) close() error {
	if executor := r.executor.Load(); executor != nil {
		return executor.Close()
	}
	return nil
}

// A serverError is a failure to set a run up, which is no one game's.
type serverError struct{ error }

func (r *remote) Execute(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
	executor, err := r.connect()
	if err != nil {
		return nil, serverError{err}
	}
	return executor.Execute(ctx, job)
}

package main

import (
	"cmp"
	"context"
	"os"
	"sync"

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
	executor *cluster.Executor
}

// useExecutor has t play where the flags say. The function that it returns must
// be called after the run.
func useExecutor(c *cli.Context, server cluster.Server, t *tournament.Tournament, notify func(string)) (release func() error) {
	if !c.IsSet("nats") {
		t.Executor = tournament.Local{}
		return func() error { return nil }
	}
	r, run := &remote{}, cluster.Run{Bots: t.Bots, Dir: t.Dir, Sandbox: c.Bool("sandbox"), Notify: notify}
	r.connect = sync.OnceValues(func() (_ *cluster.Executor, err error) {
		r.executor, err = cluster.NewExecutor(c.Context, server, run)
		return r.executor, err
	})
	t.Executor, t.Jobs = r, cmp.Or(t.Jobs, cluster.DefaultJobs)
	return func() error {
		if r.executor == nil {
			return nil
		}
		return r.executor.Close()
	}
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

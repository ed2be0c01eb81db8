package main

import (
	"cmp"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/executor"
	"github.com/planetwars/planetwars/cmd/internal/cli/history"
	"github.com/planetwars/planetwars/cmd/internal/cluster"
	"github.com/planetwars/planetwars/tournament"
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

// newExecutor returns one that plays where the flags say, and that the caller must close after the run.
func newExecutor(c *cli.Context, recorder *history.Recorder, run cluster.Run) executor.Executor {
	if !c.IsSet("nats") {
		return executor.Local(recorder)
	}
	return executor.Remote(c.Context, recorder, readServer(c), run)
}

// useExecutor gives t its [newExecutor].
func useExecutor(c *cli.Context, t *tournament.Tournament, notify func(string)) (release func() error) {
	if c.IsSet("nats") {
		t.Jobs = cmp.Or(t.Jobs, cluster.DefaultJobs)
	}
	sandbox := c.Bool("sandbox") || slices.ContainsFunc(t.Bots, func(b tournament.Bot) bool { return b.Program != nil && b.Program.Sandboxed() })
	e := newExecutor(c, newRecorder(c, t.Dir), cluster.Run{Bots: t.Bots, Dir: t.Dir, Sandbox: sandbox, Notify: notify})
	t.Executor = e
	return e.Close
}

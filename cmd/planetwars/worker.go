package main

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/botarg"
	"github.com/planetwars/planetwars/tournament/cluster"
	"github.com/planetwars/planetwars/tournament/referee"
)

func workerCommand() *cli.Command {
	return &cli.Command{
		Name:      "worker",
		Usage:     "play games for the runs on a NATS server",
		ArgsUsage: "[BOT...]",
		Description: `A worker plays the bundled bots and those given here, matched by content, and
never a command from the server. Ctrl-C hands its games back.`,
		Flags:  slices.Concat(natsFlags("the NATS server's `URL` [$NATS_URL] (required)"), classFlags(), []cli.Flag{jobsFlag(), inProcessFlag(), app.SandboxFlag()}),
		Action: runWorker,
	}
}

func runWorker(c *cli.Context) error {
	flags, server, inProcess := app.FlagReader{Context: c}, takeServer(c), c.Bool("in-process")
	jobs := flags.Count("jobs", 0)
	if flags.Err != nil {
		return flags.Err
	}
	if server.URL == "" {
		return app.UsageError(c, "give the server with --nats URL")
	}
	f, err := gatherField(c, c.Args().Slice(), false, "")
	if err != nil {
		return err
	}
	fmt.Fprint(c.App.ErrWriter, f.describeAbsent())
	own := map[string]referee.Player{}
	for _, b := range f.entrants {
		own[b.Digest] = b.Player
	}
	if !inProcess || len(own) > 0 {
		jobs = cmp.Or(jobs, max(1, runtime.GOMAXPROCS(0)/2)) // both bots think at once
	}
	return cluster.Worker{
		Find: func(digest string) (referee.Player, bool) {
			if b := botarg.BundledWithDigest(digest); b != nil {
				return b.Player(inProcess), true
			}
			player, found := own[digest]
			return player, found
		},
		Jobs:    cmp.Or(jobs, runtime.GOMAXPROCS(0)),
		Sandbox: c.Bool("sandbox"),
		Notify:  (&progressBar{out: c.App.ErrWriter}).say,
	}.Run(c.Context, server)
}

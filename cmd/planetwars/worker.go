package main

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/cluster"
	"github.com/planetwars/planetwars/cmd/internal/entry/admission"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/referee"
)

func workerCommand() *cli.Command {
	return &cli.Command{
		Name:      "worker",
		Usage:     "play games for the runs on a NATS server",
		ArgsUsage: "[BOT...]",
		Description: `A worker plays the bundled bots and those given here, matched by content. With
--fetch-bots it also plays those that a league sends it, in the sandbox; without
that it runs nothing from the server. Ctrl-C hands its games back. BOT@REV is
a bot as of a git revision.

For a bot that is being tuned, give the bot and its parameters as tune has them.`,
		Flags: slices.Concat(natsFlags("the NATS server's `URL` [$NATS_URL] (required)"), classFlags(), paramFlags(), []cli.Flag{
			jobsFlag(), inProcessFlag(), app.SandboxFlag(), app.NoSandboxFlag(),
			&cli.BoolFlag{Name: "fetch-bots", Usage: "fetch, build and play the bots that a league shares (needs --sandbox)"},
		}),
		Action: runWorker,
	}
}

func runWorker(c *cli.Context) error {
	flags, server, inProcess := &app.FlagReader{Context: c}, readServer(c), c.Bool("in-process")
	jobs := readJobs(flags)
	if flags.Err != nil {
		return flags.Err
	}
	if server.URL == "" {
		return app.UsageError(c, "give the server with --nats URL")
	}
	fetches := c.Bool("fetch-bots")
	if fetches && !c.Bool("sandbox") {
		return app.UsageError(c, "--fetch-bots needs --sandbox, since it runs code from the server")
	}
	_, start, err := readParams(c)
	if err != nil {
		return err
	}
	f, err := gatherField(c, admission.Request{Args: c.Args().Slice(), Params: slices.Repeat([]referee.Params{start}, c.NArg()), TryAll: true})
	if err != nil {
		return err
	}
	bundled, own := findBundled(inProcess), playersByDigest(f)
	bots := admission.Bots(f)
	if !inProcess || fetches {
		bots = append(bots, tournament.Bot{}) // It stands for the subprocesses that are not in the field.
	}
	worker := cluster.Worker{
		Find: func(digest string) (referee.Player, bool) {
			if player, found := bundled(digest); found {
				return player, true
			}
			player, found := own[digest]
			return player, found
		},
		Jobs:    fitJobs(c, jobs, bots, true),
		Sandbox: c.Bool("sandbox") || f.Has((*program.Program).Sandboxed),
		Notify:  progress.NewBar(c.App.ErrWriter).Say,
	}
	if fetches {
		worker.Fetch = func(ctx context.Context, digest string, parcel io.Reader) (referee.Player, func() error, error) {
			return admission.Receive(ctx, f, digest, parcel)
		}
	}
	err = worker.Run(c.Context, server)
	return errors.Join(err, f.Close())
}

func playersByDigest(f *field.Field) map[string]referee.Player {
	players := map[string]referee.Player{}
	for _, b := range f.Entrants {
		players[b.Digest] = b.Player
	}
	return players
}

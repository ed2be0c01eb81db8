package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/botarg"
	"github.com/planetwars/planetwars/cmd/internal/field"
	"github.com/planetwars/planetwars/tournament"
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
	flags, server, inProcess := &app.FlagReader{Context: c}, readServer(c), c.Bool("in-process")
	jobs := readJobs(flags)
	if flags.Err != nil {
		return flags.Err
	}
	if server.URL == "" {
		return app.UsageError(c, "give the server with --nats URL")
	}
	f, err := gatherField(c, field.Request{Args: c.Args().Slice(), TryAll: true})
	if err != nil {
		return err
	}
	own := map[string]referee.Player{}
	for _, b := range f.Entrants {
		player := asNamedByDigest(b.Bot)
		own[b.Digest], own[b.NamedDigest()] = player, player
	}
	bots := f.Bots()
	if !inProcess {
		bots = append(bots, tournament.Bot{}) // stands for the bundled bots as subprocesses
	}
	err = cluster.Worker{
		Find: func(digest string) (referee.Player, bool) {
			if b := botarg.BundledWithDigest(digest); b != nil {
				return b.Player("", inProcess), true
			}
			player, found := own[digest]
			return player, found
		},
		Jobs:    fitJobs(c, jobs, bots, true),
		Sandbox: c.Bool("sandbox"),
		Notify:  (&progressBar{out: c.App.ErrWriter}).say,
	}.Run(c.Context, server)
	return errors.Join(err, f.Close())
}

// asNamedByDigest returns a player whose games fail once it uses files that its
// digest does not cover, since the runner's bot may have others.
func asNamedByDigest(b tournament.Bot) referee.Player {
	player := b.Player
	if b.Program == nil {
		return player
	}
	player.Watch = func() func() error {
		verify := b.Watch()
		return func() error {
			if err := verify(); err != nil {
				return err
			}
			if files := b.Program.Uncounted(); len(files) > 0 {
				return fmt.Errorf("%s reads %s, which is outside its folder and so cannot be matched with the runner's: move it into that folder", b.Name, files[0])
			}
			return nil
		}
	}
	return player
}

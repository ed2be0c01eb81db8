package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"
	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/server"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/rundir"
)

const (
	websiteCategory = "Website:"
	usualAddress    = "127.0.0.1:8080"
)

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:      "serve",
		Usage:     "show a tournament's or a league's folder as a live website",
		ArgsUsage: "DIR",
		Description: `It goes on until Ctrl-C, and follows any run that adds to the folder. What a bot
writes is shown only to those who sign in with a token: see planetwars league token.
The file DIR/notice.md, if you write one, is shown to everyone.`,
		Flags: append([]cli.Flag{
			&cli.StringFlag{Category: websiteCategory, Name: "listen", Value: usualAddress, Usage: "serve at `ADDRESS`; :8080 is open to other machines, and port 0 is any that is free"},
			&cli.BoolFlag{Category: runCategory, Name: "play", DisableDefaultText: true, Usage: "play the league's games too, as planetwars league run does"},
			jobsFlag(),
		}, uploadFlags()...),
		Action: runServe,
	}
}

// A task is one of the things that serve does at once. It ends when ctx is done.
type task func(ctx context.Context) error

func runServe(c *cli.Context) error {
	if c.NArg() != 1 {
		return app.UsageError(c, "name one folder")
	}
	dir, bar := c.Args().First(), progress.NewBar(c.App.ErrWriter)
	defer bar.Clear()
	play, err := playTask(c, bar)
	if err != nil {
		return err
	}
	deadline, err := deadlineFlag(c)
	if err != nil {
		return err
	}
	inbox, err := openInbox(c, bar.Say)
	if err != nil {
		return err
	} else if inbox != nil {
		defer inbox.Close()
	}
	listener, err := listen(c)
	if err != nil {
		return err
	}
	defer listener.Close()
	var deadlines []string
	if inbox != nil {
		deadlines, err = storeDeadline(c, deadline)
	} else if c.Bool("play") {
		err = settleLeague(c, dir)
	}
	if err != nil {
		return err
	}
	site, err := server.Open(c.Context, server.Options{Dir: dir, OnStep: bar.Step, Say: bar.Say, Inbox: inbox, Edit: siteEditor(c)})
	if err != nil {
		return advise(err, dir)
	}
	bar.Clear()
	if c.Bool("play") || inbox != nil {
		if err := newRecorder(c, dir).Record(); err != nil {
			return err
		}
	}
	if err := announceSite(c, listener.Addr()); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(c.Context)
	group.Go(func() error { return site.Serve(ctx, listener) })
	group.Go(func() error { return play(ctx) })
	if inbox != nil {
		for _, sentence := range deadlines {
			bar.Say(sentence)
		}
		group.Go(func() error {
			inbox.Run(ctx)
			return nil
		})
	}
	err = group.Wait()
	bar.Clear()
	if _, statErr := os.Stat(rundir.ReportFile.In(dir)); statErr == nil && c.Bool("play") {
		adviseNewReport(c, dir)
	}
	return err
}

// playTask does nothing without --play. It makes no pages, as the site renders its own.
func playTask(c *cli.Context, bar *progress.Bar) (task, error) {
	flags := &app.FlagReader{Context: c}
	run := league.Run{Jobs: readJobs(flags), NoSandbox: c.Bool("no-sandbox"), Find: findBundled(false)}
	switch {
	case flags.Err != nil:
		return nil, flags.Err
	case !c.Bool("play") && c.IsSet("jobs"):
		return nil, errors.New("--jobs needs --play")
	case !c.Bool("play"):
		return func(context.Context) error { return nil }, nil
	}
	l, err := openLeague(c)
	if err != nil {
		return nil, fmt.Errorf("--play: %w", err)
	}
	if run.Jobs > 0 {
		run.Jobs = fitLeagueJobs(c, run.Jobs, l)
	}
	run.OnStep, run.Notify, run.OnProgress = bar.Step, bar.Say, bar.League
	return func(ctx context.Context) error { return advise(l.Run(ctx, run), c.Args().First()) }, nil
}

func listen(c *cli.Context) (net.Listener, error) {
	address := c.String("listen")
	if _, port, err := net.SplitHostPort(address); err != nil || port == "" {
		return nil, fmt.Errorf("--listen %q is not a host and a port, such as %s", address, usualAddress)
	}
	listener, err := new(net.ListenConfig).Listen(c.Context, "tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("%s is in use; stop what serves there, or choose another port with --listen", address)
	}
	return listener, err
}

// announceSite prints the site's address as the last word of a line on stdout.
func announceSite(c *cli.Context, listening net.Addr) error {
	address, _ := listening.(*net.TCPAddr)
	host := address.String()
	if address.IP.IsUnspecified() {
		host = fmt.Sprint("localhost:", address.Port)
	}
	dir := c.Args().First()
	var notes strings.Builder
	if !address.IP.IsLoopback() {
		notes.WriteString("warning: other machines can reach the site, without encryption. Put it behind a TLS proxy before anyone uses a token.\n")
	}
	fmt.Fprintf(&notes, "To see the bots' output there, sign in with a token from: %s\n", text.Line(text.Command("planetwars", "league", "token", dir, "--organiser")))
	_, err := fmt.Fprintf(c.App.Writer, "Serving %s, until Ctrl-C, at http://%s/\n", text.Line(dir), host)
	fmt.Fprint(c.App.ErrWriter, notes.String())
	return err
}

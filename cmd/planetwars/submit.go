package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/client"
	"github.com/planetwars/planetwars/cmd/internal/web/upload"
)

func submitCommand() *cli.Command {
	return &cli.Command{
		Name:      "submit",
		Usage:     "upload a bot to a league's website, and show its build and check",
		ArgsUsage: "URL BOT|--version N",
		Description: `BOT is a folder, an archive or a source file; BOT@REV is that as of a git
revision. Your token comes from $` + client.TokenVariable + `, or is asked for. The exit
status is 0 if the bot passes the check, 1 if it is taken but fails it, and 2 if
it is refused.`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "try", DisableDefaultText: true, Usage: "only build and check the bot there, and leave the league as it is"},
			&cli.StringFlag{Name: "version", Usage: "send nothing, and have your earlier version `N` play"},
		},
		Action: runSubmit,
	}
}

func runSubmit(c *cli.Context) error {
	if c.NArg() != 2 && !c.IsSet("version") || c.NArg() != 1 && c.IsSet("version") {
		return app.UsageError(c, "give the site's address, and then one folder or file, or --version")
	}
	if c.Bool("try") && c.IsSet("version") {
		return app.UsageError(c, "--try needs a bot to send, so it cannot go with --version")
	}
	site, err := client.New(c.Args().First())
	if err != nil {
		return err
	}
	maxBytes, err := site.UploadLimit(c.Context)
	if err != nil {
		return err
	}
	if c.IsSet("version") {
		return chooseVersion(c, site)
	}
	name, content, err := client.ReadBot(c.Context, c.Args().Get(1), maxBytes, c.App.ErrWriter)
	if err != nil {
		return err
	}
	who, err := site.SignIn(c.Context, c.App.ErrWriter)
	if err != nil {
		return err
	}
	send, what := site.Send, "Uploaded"
	if c.Bool("try") {
		send, what = site.Try, "Trying"
	}
	sent, err := send(c.Context, name, content)
	if err != nil {
		return err
	}
	fmt.Fprintf(c.App.Writer, "%s %s, %s, for %s.\n", what, text.Line(name), text.Count(len(content), "byte"), text.Line(who.Entrant))
	judged, err := site.AwaitVerdict(c.Context, sent, c.App.Writer, c.App.ErrWriter)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(c.App.Writer, "\n%s\nYour page: %s\n", text.Line(judged.Summary), site.EntrantPage(who.Bot)); err != nil {
		return err
	}
	switch {
	case judged.State == upload.Refused:
		return app.Failed
	case judged.Passed == nil || !*judged.Passed:
		return checkFailed
	}
	return nil
}

func chooseVersion(c *cli.Context, site *client.Client) error {
	flags := &app.FlagReader{Context: c}
	version := flags.Count("version", 0)
	if flags.Err != nil {
		return flags.Err
	}
	who, err := site.SignIn(c.Context, c.App.ErrWriter)
	if err != nil {
		return err
	}
	if err := site.Choose(c.Context, version); err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.App.Writer, "Version %d of %s plays.\nYour page: %s\n", version, text.Line(who.Entrant), site.EntrantPage(who.Bot))
	return err
}

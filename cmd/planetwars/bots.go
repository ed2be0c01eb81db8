package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
)

func botsCommand() *cli.Command {
	return &cli.Command{
		Name:  "bots",
		Usage: "list the bundled bots and their flags",
		Action: func(c *cli.Context) error {
			if c.NArg() > 0 {
				return app.UsageError(c, `it takes no arguments; "planetwars bot NAME" runs a bot`)
			}
			_, err := io.WriteString(c.App.Writer, describeBots())
			return err
		},
	}
}

func describeBots() string {
	var (
		b      strings.Builder
		flags  []bots.Flag
		takers = map[string][]string{}
	)
	for _, info := range bots.List() {
		fmt.Fprintf(&b, "%-13s %s\n", info.Name, info.Summary)
		for _, f := range info.Flags {
			if takers[f.Name] == nil {
				flags = append(flags, f)
			}
			takers[f.Name] = append(takers[f.Name], info.Name+" "+cmp.Or(f.Default, "none"))
		}
	}
	b.WriteString("\nFlags go inside the bot's argument, as in \"maxminmax2 --dist-factor 20\":\n")
	for _, f := range flags {
		fmt.Fprintf(&b, "  --%-12s %s\n%17sdefaults: %s\n", f.Name, f.Usage, "", strings.Join(takers[f.Name], ", "))
	}
	return b.String()
}

func botCommand() *cli.Command {
	return &cli.Command{
		Name:            "bot",
		Usage:           "run a bundled bot on stdin and stdout, for any engine",
		UsageText:       "planetwars bot NAME [the bot's flags]",
		ArgsUsage:       "BOT",
		Description:     `"planetwars bots" lists the names and flags.`,
		SkipFlagParsing: true,
		HideHelpCommand: true,
		Action: func(c *cli.Context) error {
			words := strings.Fields(strings.Join(c.Args().Slice(), " "))
			switch {
			case len(words) == 0:
				return app.UsageError(c, "name a bot")
			case slices.Contains(words, "--help") || slices.Contains(words, "-h"):
				_, err := fmt.Fprintf(c.App.Writer, "usage: %s\n\n%s", c.Command.UsageText, describeBots())
				return err
			}
			app.DieOnSignals()
			return botarg.Serve(c.Context, words[0], words[1:], c.App.Reader, c.App.Writer)
		},
	}
}

package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

func completionCommand() *cli.Command {
	shells := []string{"bash", "fish", "powershell", "zsh"}
	return &cli.Command{
		Name:      "completion",
		Usage:     "print a script with which a shell completes planetwars and playgame",
		ArgsUsage: strings.Join(shells, "|"),
		Description: `Add its line to your shell's start-up file, and open a new terminal:

   ~/.bashrc                    eval "$(planetwars completion bash)"
   ~/.zshrc                     eval "$(planetwars completion zsh)"
   ~/.config/fish/config.fish   planetwars completion fish | source
   $PROFILE                     planetwars completion powershell | Out-String | Invoke-Expression`,
		Action: func(c *cli.Context) error {
			shell := c.Args().First()
			switch {
			case c.NArg() != 1:
				return app.UsageError(c, "name one shell")
			case !slices.Contains(shells, shell):
				return app.UsageError(c, "there is no script for %q%s", shell, text.Suggest(shell, shells))
			}
			script, err := app.CompletionScript(shell)
			if err != nil {
				return err
			}
			_, err = c.App.Writer.Write(script)
			return err
		},
	}
}

// Playgame plays one game of Planet Wars between two bots.
//
// Usage:
//
//	playgame [flags] MAP BOT1 BOT2
//	playgame MAP TURN_MS TURNS LOG BOT1 BOT2
//
// The second form is a drop-in for the contest's PlayGame.jar. Run
// "playgame --help" for the flags.
package main

import (
	"os"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	_ "github.com/planetwars/planetwars/cmd/internal/cli/quiet" // It tunes the runtime before main.
	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
)

func main() {
	botarg.ServeIfAsked()
	os.Exit(app.Run(newApp(), os.Args))
}

const description = `MAP is a file, a bundled map (map72, 72) or a generated one (seed:42).
A BOT is a bundled name (max2), a file, a folder, an archive or a quoted
command line ("python3 MyBot.py"); NAME= in front names it. BOT@REV is the bot
as of a git revision: mybot@HEAD, "python3 MyBot.py@v1".

The six-argument form is a drop-in for PlayGame.jar. The exit status is 0 if
a game was played, whoever won, and 2 if none could be.

Example:
   playgame maps/map72.txt bots/maxminmax2 bots/leaderattack`

func newApp() *cli.App {
	const category = "Output:"
	return &cli.App{
		Name:        "playgame",
		HelpName:    "playgame",
		Usage:       "play one game of Planet Wars between two bots",
		UsageText:   "playgame [flags] MAP BOT1 BOT2\nplaygame MAP TURN_MS TURNS LOG BOT1 BOT2",
		ArgsUsage:   "MAP BOT1 BOT2",
		Description: description,
		Flags: append(app.GameFlags(), app.OddsFlag(),
			&cli.BoolFlag{Category: category, Name: "json", DisableDefaultText: true, Usage: "print the result as one JSON object"},
			&cli.StringFlag{Category: category, Name: "log", Usage: "write everything sent to and from the bots to `FILE`"},
			&cli.StringFlag{Category: category, Name: "replay", Usage: "save the game in `FILE`; as a page to watch, if that ends in .html"},
			&cli.BoolFlag{Category: category, Name: "view", DisableDefaultText: true, Usage: "watch the game in the browser afterwards"},
		),
		Action: play,
	}
}

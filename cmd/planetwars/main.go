// Planetwars runs Planet Wars tournaments and looks after bots, maps and
// replays. Run "planetwars --help" for its commands; playgame plays one game.
package main

import (
	"os"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	_ "github.com/planetwars/planetwars/cmd/internal/cli/headstart" // It plays a bundled bot before main.
	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
)

func main() {
	botarg.ServeIfAsked()
	os.Exit(app.Run(newApp(), os.Args))
}

func newApp() *cli.App {
	return &cli.App{
		Name:      "planetwars",
		HelpName:  "planetwars",
		Usage:     "tournaments, bots, maps and replays for Planet Wars",
		UsageText: "planetwars COMMAND [flags] [arguments]",
		Description: `A BOT is a bundled name (max2), a file, a folder, an archive or a quoted
command line ("python3 MyBot.py"); NAME= in front names it. BOT@REV is the bot
as of a git revision: planetwars compare mybot mybot@HEAD.

To play a single game, use playgame.`,
		Commands: []*cli.Command{
			tournamentCommand(),
			compareCommand(),
			tuneCommand(),
			leagueCommand(),
			reportCommand(),
			serveCommand(),
			publishCommand(),
			exportCommand(),
			mendCommand(),
			appealCommand(),
			workerCommand(),
			showCommand(),
			presentCommand(),
			analyzeCommand(),
			newCommand(),
			checkCommand(),
			askCommand(),
			treeCommand(),
			playCommand(),
			debugCommand(),
			testCommand(),
			positionsCommand(),
			submitCommand(),
			replayCommand(),
			simulateCommand(),
			botsCommand(),
			botCommand(),
			mapsCommand(),
			completionCommand(),
		},
	}
}

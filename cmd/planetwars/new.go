package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/coach/starter"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

func newCommand() *cli.Command {
	return &cli.Command{
		Name:      "new",
		Usage:     "write a small working bot to start from",
		ArgsUsage: "DIR",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "lang", Value: "go", DefaultText: "go", Usage: "its `LANGUAGE`: " + strings.Join(starter.Languages(), ", ")},
		},
		Action: writeStarter,
	}
}

func writeStarter(c *cli.Context) error {
	bot, err := starter.Find(c.String("lang"))
	if err != nil {
		return fmt.Errorf("--lang %q: %w", c.String("lang"), err)
	}
	dir := c.Args().First()
	if c.NArg() != 1 || dir == "" {
		return app.UsageError(c, "name the folder to create")
	}
	entries, _ := os.ReadDir(dir) // Writing reports a folder that cannot be used.
	for _, e := range entries {
		if e.Name()[0] != '.' {
			return fmt.Errorf("%s is not empty; name a new folder", dir)
		}
	}
	if err := bot.Write(dir); err != nil {
		return err
	}
	if strings.HasPrefix(dir, "-") { // The commands would take it for a flag.
		dir = "./" + dir
	}
	_, err = fmt.Fprintf(c.App.Writer, `Wrote a bot in %[1]s. Its strategy is in %[2]s. Try it:

  playgame map1 %[1]s bully
  planetwars check %[1]s
  planetwars tournament --maps 1-10 --gauntlet %[1]s
  planetwars tune %[1]s --param RESERVE=10:0:50 --param REACH=9:3:30
`, text.Command(dir), filepath.FromSlash(bot.Strategy))
	return err
}

package main

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/text"
)

// The underscore keeps the Go starter from being installed as a command.
//
//go:embed _starters/go/main.go _starters/python/*.py _starters/javascript/main.js
var starters embed.FS

// projectFiles keep a starter independent of any project that it is created in.
// A go.mod could not be embedded.
var projectFiles = map[string][2]string{
	"go":         {"go.mod", "module bot\n\ngo 1.22\n"},
	"javascript": {"package.json", "{ \"private\": true, \"type\": \"module\" }\n"},
}

func newCommand() *cli.Command {
	return &cli.Command{
		Name:      "new",
		Usage:     "write a small working bot to start from",
		ArgsUsage: "DIR",
		Flags:     []cli.Flag{&cli.StringFlag{Name: "lang", DefaultText: "go", Usage: "its `LANGUAGE`: go, python or javascript"}},
		Action:    writeStarter,
	}
}

func writeStarter(c *cli.Context) error {
	flags := app.FlagReader{Context: c}
	language, dir := flags.Choice("lang", "go", "python", "javascript"), c.Args().First()
	if flags.Err != nil {
		return flags.Err
	}
	if c.NArg() != 1 || dir == "" {
		return app.UsageError(c, "name the folder to create")
	}
	entries, _ := os.ReadDir(dir) // CopyFS reports a folder that cannot be used
	for _, e := range entries {
		if e.Name()[0] != '.' {
			return fmt.Errorf("%s is not empty; name a new folder", dir)
		}
	}
	files, err := fs.Sub(starters, "_starters/"+language)
	if err != nil {
		return err
	}
	if err := os.CopyFS(dir, files); err != nil {
		return err
	}
	if file, needed := projectFiles[language]; needed {
		if err := writeNewFile(filepath.Join(dir, file[0]), []byte(file[1])); err != nil {
			return err
		}
	}
	bot := text.Command(dir)
	_, err = fmt.Fprintf(c.App.Writer, `Wrote a bot in %[1]s. Try it:

  playgame map1 %[1]s bully
  planetwars check %[1]s
  planetwars tournament --maps 1-10 --gauntlet %[1]s
  planetwars tune %[1]s --param RESERVE=10:0:50 --param REACH=9:3:30
`, bot)
	return err
}

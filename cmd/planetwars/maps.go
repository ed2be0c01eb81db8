package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/entry/maparg"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/maps"
)

func mapsCommand() *cli.Command {
	return &cli.Command{
		Name:  "maps",
		Usage: "generate, check and draw maps",
		Subcommands: []*cli.Command{{
			Name:  "generate",
			Usage: "make fair maps, by default in the contest's style; a seed always gives the same map",
			Flags: []cli.Flag{
				&cli.StringFlag{Name: "seed", DefaultText: "0", Usage: "the first map's seed `N`"},
				&cli.StringFlag{Name: "count", DefaultText: "1", Usage: "make `N` maps, from consecutive seeds"},
				&cli.StringFlag{Name: "out", Aliases: []string{"o"}, Usage: "write seed-N.txt files in `DIR` instead of printing"},
				&cli.StringFlag{Name: "planets", DefaultText: "15-30", Usage: "how many planets a map has: a number or a `RANGE`"},
				&cli.StringFlag{Name: "spread", DefaultText: "11-15", Usage: "the radius of the map in turns: a number or a `RANGE`"},
				&cli.StringFlag{Name: "growth", DefaultText: "1-5", Usage: "the planets' growth: a number or a `RANGE`"},
			},
			Action: generateMaps,
		}, {
			Name:      "check",
			Usage:     "say what is wrong with map files, and warn of unfair ones",
			ArgsUsage: "MAP...",
			Action:    checkMaps,
		}, {
			Name:      "show",
			Usage:     "draw a map as SVG",
			ArgsUsage: "MAP",
			Flags:     []cli.Flag{outputFlag("write to `FILE` instead of stdout")},
			Action:    drawMap,
		}},
	}
}

func generateMaps(c *cli.Context) error {
	flags := app.FlagReader{Context: c}
	seed, count, dir := flags.Seed(), flags.Count("count", 1), c.String("out")
	style, err := readMapStyle(c)
	switch {
	case flags.Err != nil:
		return flags.Err
	case err != nil:
		return err
	case c.NArg() > 0:
		return app.UsageError(c, "it takes no arguments; give the seed with --seed")
	case dir == "" && count > 1:
		return app.UsageError(c, "several maps need a folder: add --out DIR")
	case dir == "":
		_, err := c.App.Writer.Write(protocol.Format(style.Generate(seed).Start))
		return err
	}
	if err := output.CheckFolder(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for n := seed; n < seed+uint64(count); n++ {
		path := filepath.Join(dir, fmt.Sprintf("seed-%d.txt", n))
		if err := errors.Join(c.Err(), output.WriteNew(path, protocol.Format(style.Generate(n).Start))); err != nil {
			return err
		}
	}
	_, err = fmt.Fprintf(c.App.Writer, "Wrote %s to %s\n", text.Count(count, "map"), dir)
	return err
}

func readMapStyle(c *cli.Context) (maps.Style, error) {
	var settings []string
	for _, name := range []string{"planets", "spread", "growth"} {
		if c.IsSet(name) {
			settings = append(settings, name+"="+c.String(name))
		}
	}
	return maps.ParseStyle(settings...)
}

func drawMap(c *cli.Context) error {
	if c.NArg() != 1 {
		return app.UsageError(c, "name one map")
	}
	m, err := maparg.Load(c.Args().First())
	if err != nil {
		return err
	}
	picture, err := output.CheckOrStdout(c.String("out"), output.Picture, c.Args().First())
	if err != nil {
		return err
	}
	return picture.Write(func(w io.Writer) error { return viewer.WriteSVG(w, m.Start, m.Name) })
}

// checkMaps goes on after a broken map, so that one run lists them all.
func checkMaps(c *cli.Context) error {
	if c.NArg() == 0 {
		return app.UsageError(c, "name a map or a folder of maps")
	}
	var failures []error
	for _, name := range expandFolders(c.Args().Slice()) {
		m, err := maparg.Load(name)
		if err != nil {
			failures = append(failures, err)
			continue
		}
		verdict := "fair"
		if err := maps.CheckFair(m.Start); err != nil {
			verdict = "warning: unfair: " + err.Error()
		}
		if _, err := fmt.Fprintf(c.App.Writer, "%s: %s, %s\n", text.Line(name), text.Count(m.Start.Board.Len(), "planet"), verdict); err != nil {
			return err
		}
	}
	return errors.Join(failures...)
}

// expandFolders replaces each folder by the .txt files in and below it.
func expandFolders(names []string) (expanded []string) {
	for _, name := range names {
		var files []string
		_ = fs.WalkDir(os.DirFS(name), ".", func(path string, entry fs.DirEntry, err error) error {
			hidden := err == nil && path != "." && strings.HasPrefix(entry.Name(), ".")
			switch {
			case hidden && entry.IsDir():
				return fs.SkipDir
			case hidden || path == ".":
			case err != nil, !entry.IsDir() && strings.EqualFold(filepath.Ext(path), ".txt"):
				files = append(files, filepath.Join(name, path)) // Loading it reports any failure.
			}
			return nil
		})
		if len(files) == 0 {
			files = []string{name}
		}
		expanded = append(expanded, files...)
	}
	return expanded
}

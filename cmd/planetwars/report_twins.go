package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/history"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/course/twins"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func twinsFlags() []cli.Flag {
	const category = "Twins:"
	return []cli.Flag{
		&cli.BoolFlag{Category: category, Name: "twins", DisableDefaultText: true, Usage: "name the entrants with the same files or the same orders, in place of the results"},
		&cli.StringFlag{Category: category, Name: "sources", Usage: "write each entrant's current files in the new folder `OUT`, for JPlag or MOSS"},
		&cli.BoolFlag{Category: category, Name: "sandbox", DisableDefaultText: true, Usage: "use the sandbox for --twins even if the run did not (Linux)"},
		app.NoSandboxFlag(),
	}
}

// reportTwins does what --sources and --twins ask for.
func reportTwins(c *cli.Context, dir, format string) error {
	for _, flag := range []string{"bot", "anchor", "points", "roster", "by-map"} {
		if c.IsSet(flag) {
			return fmt.Errorf("--twins and --sources compare all the entrants, and take no --%s", flag)
		}
	}
	switch {
	case c.IsSet("sources") && c.String("sources") == "":
		return errors.New("--sources needs the name of a new folder")
	case format != "table" && !c.Bool("twins"):
		return errors.New("--sources prints nothing, so it takes no format")
	case format != "table" && format != "json":
		return fmt.Errorf("--twins has no %s form; it has table and json", format)
	}
	m, err := rundir.ReadManifest(dir)
	if err != nil {
		return err
	}
	if m.Tuning != nil {
		return fmt.Errorf("%s is a tuning, which has no entrants to compare", dir)
	}
	if out := c.String("sources"); out != "" {
		written, err := twins.WriteSources(c.Context, dir, m, out)
		if err != nil {
			return fmt.Errorf("--sources: %w", err)
		}
		fmt.Fprintf(c.App.ErrWriter, "Wrote the files of %s in %s.\n", text.Count(written, "entrant"), text.Line(out))
	}
	if !c.Bool("twins") {
		return nil
	}
	commands, _, err := history.Read(dir)
	if err != nil {
		return err
	}
	bar := progress.NewBar(c.App.ErrWriter)
	found, err := twins.Find(c.Context, dir, m, confinement(c, m, commands), func(done, total int) { bar.Share("asking the bots", done, total) })
	bar.Clear()
	if err != nil {
		return err
	}
	if format == "json" {
		return json.NewEncoder(c.App.Writer).Encode(found)
	}
	_, err = io.WriteString(c.App.Writer, found.String())
	return err
}

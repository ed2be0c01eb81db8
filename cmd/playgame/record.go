package main

import (
	"compress/gzip"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/viewer"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// record plays a game, then saves and shows it as the flags ask.
func record(c *cli.Context, game referee.Game, inputs []string) (_ *replay.Replay, err error) {
	var file *app.Output
	path := c.String("replay")
	if c.IsSet("replay") {
		if file, err = app.OpenOutput(path, inputs...); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	r, err := referee.Record(c.Context, game)
	if err != nil {
		return nil, err
	}
	extension := strings.ToLower(filepath.Ext(path))
	if file != nil {
		err = errors.Join(save(file, r, extension), file.Close())
	}
	switch {
	case err != nil || !c.Bool("view"):
	case isPage(extension):
		err = viewer.Open(c.App.ErrWriter, path)
	default:
		err = viewer.Show(c.App.ErrWriter, app.ViewOf(r))
	}
	return r, err
}

func isPage(extension string) bool { return extension == ".html" || extension == ".htm" }

func save(w io.Writer, r *replay.Replay, extension string) error {
	switch {
	case isPage(extension):
		return viewer.WriteGame(w, app.ViewOf(r))
	case extension == ".gz":
		compressor := gzip.NewWriter(w)
		return errors.Join(r.Write(compressor), compressor.Close())
	}
	return r.Write(w)
}

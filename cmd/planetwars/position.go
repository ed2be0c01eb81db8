package main

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/coach/position"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/maps/textfile"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A positionSource holds a recorded game, or else a map.
type positionSource struct {
	name  string
	game  *replay.Replay
	arena engine.Map
}

func readPosition(c *cli.Context, arg string) (positionSource, error) {
	return app.Interruptible(c.Context, func() (positionSource, error) { return readSource(arg, c.App.Reader) })
}

// readSource tells a replay from a map by its contents. It reads input if arg is "-".
func readSource(arg string, input io.Reader) (source positionSource, err error) {
	source.name = arg
	switch info, statErr := os.Stat(arg); {
	case arg == "-":
		source.name = "stdin"
	case statErr != nil || info.IsDir():
		source.arena, err = position.LoadMap(arg)
		return source, err
	default:
		file, err := os.Open(arg)
		if err != nil {
			return source, err
		}
		defer file.Close()
		input = file
	}

	data, err := readAll(input)
	switch {
	case err != nil:
	case position.IsReplay(data):
		source.game, err = viewer.ReadSaved(bytes.NewReader(data))
	default:
		source.arena, err = maps.Parse(source.name, data)
		return source, err // The error names the file.
	}
	if err != nil {
		return source, fmt.Errorf("%s: %w", source.name, err)
	}
	return source, nil
}

func readAll(input io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(textfile.NewReader(input), maxInput+1))
	if len(data) > maxInput {
		return nil, fmt.Errorf("over the limit of %d MiB", maxInput>>20)
	}
	return data, err
}

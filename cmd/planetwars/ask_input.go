package main

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/position"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A positionSource holds a recorded game, or else a map.
type positionSource struct {
	name  string
	game  *replay.Replay
	arena engine.Map
}

// readPosition tells a replay from a map by its contents.
func readPosition(c *cli.Context, arg string) (source positionSource, err error) {
	source.name = arg
	input := c.App.Reader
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

	data, err := readAll(c, input)
	switch {
	case err != nil:
	case position.IsReplay(data):
		source.game, err = readReplay(bytes.NewReader(data))
	default:
		source.arena, err = maps.Parse(source.name, data)
		return source, err // which names the file
	}
	if err != nil {
		return source, fmt.Errorf("%s: %w", source.name, err)
	}
	return source, nil
}

// readAll gives up at a signal. Unlike [readInput] it leaves signals caught, for a
// command that will have a bot to stop.
func readAll(c *cli.Context, input io.Reader) ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = io.ReadAll(io.LimitReader(text.Decode(input), maxInput+1))
		done <- err
	}()
	select {
	case <-c.Done():
		return nil, c.Err()
	case err := <-done:
		if len(data) > maxInput {
			return nil, fmt.Errorf("over the limit of %d MiB", maxInput>>20)
		}
		return data, err
	}
}

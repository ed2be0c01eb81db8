package main

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/cmd/internal/viewer"
	"github.com/planetwars/planetwars/tournament/replay"
)

const maxInput = 512 << 20

// readInput calls use with the named file, or with stdin for "" or "-", and
// names the input in any error.
func readInput(c *cli.Context, name string, use func(data []byte) error) error {
	app.DieOnSignals()
	input := c.App.Reader
	if name == "" || name == "-" {
		name = "stdin"
	} else {
		file, err := os.Open(name)
		if err != nil {
			return fmt.Errorf("%w%s", err, text.Suggest(name, text.Neighbours(name)))
		}
		defer file.Close()
		input = file
	}
	data, err := io.ReadAll(io.LimitReader(input, maxInput+1))
	if err != nil {
		return err
	}
	if len(data) > maxInput {
		return fmt.Errorf("%s: over the limit of %d MiB", name, maxInput>>20)
	}
	if err := use(data); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// parseReplay reads a replay file, or the replay inside a game's page.
func parseReplay(data []byte) (*replay.Replay, error) {
	if !bytes.HasPrefix(data, []byte("<")) {
		return replay.Read(bytes.NewReader(data))
	}
	file, err := viewer.ExtractReplay(data)
	if err != nil {
		return nil, err
	}
	return replay.Read(file)
}

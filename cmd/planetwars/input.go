package main

import (
	"fmt"
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/maps/textfile"
)

const maxInput = 512 << 20

// readInput calls use with the named file, or with stdin for "" or "-", and
// names the input in any error.
func readInput(c *cli.Context, name string, use func(io.Reader) error) error {
	app.DieOnSignals()
	return readNamed(c, name, use)
}

// readNamed is like readInput, for a command that has something to clean up after a signal.
func readNamed(c *cli.Context, name string, use func(io.Reader) error) error {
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
	limited := &io.LimitedReader{R: textfile.NewReader(input), N: maxInput + 1}
	err := use(limited)
	switch {
	case limited.N == 0: // What it was given ended falsely.
		return fmt.Errorf("%s: over the limit of %d MiB", name, maxInput>>20)
	case err != nil:
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

package main

import (
	"fmt"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/research/simulate"
)

const simulateDescription = `The Python package in cmd/python starts this command, and exchanges binary
messages with it on stdin and stdout. docs/research.md shows how to use that
package. The command ends when its input does.`

func simulateCommand() *cli.Command {
	return &cli.Command{
		Name:        "simulate",
		Usage:       "be the engine of the Python package's Gymnasium environments",
		UsageText:   "planetwars simulate --protocol N",
		Description: simulateDescription,
		Flags:       []cli.Flag{&cli.StringFlag{Name: "protocol", Usage: "speak version `N` of the protocol"}},
		Action:      runSimulate,
	}
}

func runSimulate(c *cli.Context) error {
	if c.NArg() > 0 || !c.IsSet("protocol") {
		return app.UsageError(c, "this command is for the Python package to start; see docs/research.md")
	}
	if asked := c.String("protocol"); asked != strconv.Itoa(simulate.Protocol) {
		return fmt.Errorf("this planetwars speaks protocol %d, not %q", simulate.Protocol, asked)
	}
	return simulate.Serve(c.Context, c.App.Reader, c.App.Writer)
}

package app

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/botarg"
	"github.com/planetwars/planetwars/cmd/internal/sandbox"
)

// SandboxFlag returns the flag that [OpenSandbox] reads.
func SandboxFlag() cli.Flag {
	return &cli.BoolFlag{Category: gameCategory, Name: "sandbox", DisableDefaultText: true, Usage: "keep bots and their builds from the network and from all files but their own (Linux)"}
}

// OpenSandbox returns the sandbox, or nil if none is asked for. It hides the
// bots from one another, and the other paths from all of them.
func OpenSandbox(c *cli.Context, bots []*botarg.Bot, hidden ...string) (*sandbox.Sandbox, error) {
	if !c.Bool("sandbox") {
		return nil, nil
	}
	for _, b := range bots {
		hidden = append(hidden, b.OwnPath())
	}
	return sandbox.New(c.Context, hidden)
}

// ResolveBots returns the bots that the arguments name, not yet prepared.
func ResolveBots(args []string) ([]*botarg.Bot, error) {
	bots := make([]*botarg.Bot, len(args))
	for i, arg := range args {
		var err error
		if bots[i], err = botarg.Resolve(arg); err != nil {
			return nil, err
		}
	}
	return bots, nil
}

// ReadyBots returns the bots that the arguments name, ready to play and each
// with a name of its own. A sandbox keeps them from the hidden paths.
func ReadyBots(c *cli.Context, args []string, hidden ...string) ([]*botarg.Bot, error) {
	bots, err := ResolveBots(args)
	if err != nil {
		return nil, err
	}
	if err := botarg.Distinguish(bots); err != nil {
		return nil, err
	}
	box, err := OpenSandbox(c, bots, hidden...)
	if err != nil {
		return nil, err
	}
	for _, b := range bots {
		if err := b.Prepare(c.Context, box); err != nil {
			return nil, fmt.Errorf("bot %q: %w", b.Name, err)
		}
	}
	return bots, nil
}

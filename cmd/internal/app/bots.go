package app

import (
	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/botarg"
)

// ResolveBots returns the bots that the arguments name.
func ResolveBots(c *cli.Context, args []string) ([]*botarg.Bot, error) {
	bots := make([]*botarg.Bot, len(args))
	for i, arg := range args {
		var err error
		if bots[i], err = botarg.Resolve(c.Context, arg); err != nil {
			return nil, err
		}
	}
	return bots, nil
}

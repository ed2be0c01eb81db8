package app

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

// OddsFlag returns the flag --bot-time.
func OddsFlag() cli.Flag {
	return &cli.StringSliceFlag{Category: gameCategory, Name: "bot-time", Usage: "give one bot its own turn time, as `NAME=TIME`; may be repeated"}
}

// ReadOdds returns the turn time that the [OddsFlag] gives each of the named bots, or 0.
func ReadOdds(c *cli.Context, names []string) ([]time.Duration, error) {
	odds := make([]time.Duration, len(names))
	for _, value := range c.StringSlice("bot-time") {
		if err := setOdds(odds, names, value); err != nil {
			return nil, fmt.Errorf("--bot-time %q: %w", value, err)
		}
	}
	return odds, nil
}

func setOdds(odds []time.Duration, names []string, value string) error {
	equals := strings.LastIndexByte(value, '=')
	turnTime, err := ParseTime(value[equals+1:])
	if equals < 0 || err != nil || turnTime == 0 {
		return fmt.Errorf("must be a bot's name and a time above 0, such as %s=200ms", names[0])
	}
	name := value[:equals]
	switch i := slices.Index(names, name); {
	case i < 0:
		const mostListed = 8
		hint := text.Suggest(name, names)
		if hint == "" && len(names) <= mostListed {
			hint = fmt.Sprintf("; the bots are %q", names)
		}
		return fmt.Errorf("no bot is named %q%s", name, hint)
	case odds[i] != 0:
		return fmt.Errorf("%q already has a time", name)
	default:
		odds[i] = turnTime
		return nil
	}
}

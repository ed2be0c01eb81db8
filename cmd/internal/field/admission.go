package field

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"syscall"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// tryFirstTurn fails if the bot crashes before its first reply on several maps.
// Any other fault is for the games to count.
func tryFirstTurn(ctx context.Context, p *program.Program) error {
	idle := referee.Player{New: func(engine.Setup) engine.Bot {
		return engine.BotFunc(func(*engine.State) []engine.Order { return nil })
	}}
	bot := p.Player(p.Source().Name())
	bot.Watch = nil // nothing is recorded, and the first real game is checked for both
	rules := replay.DefaultRules()
	rules.Turns = 1
	var crash replay.Fault
	for m := range maps.Random(0, 3) {
		result, err := referee.Play(ctx, referee.Game{Map: m, Players: [2]referee.Player{bot, idle}, Rules: rules})
		if err != nil || len(result.Faults) == 0 || result.Faults[0].Kind != replay.Crash {
			return err
		}
		crash = result.Faults[0]
	}
	return errors.New(strings.TrimSpace(fmt.Sprintf("it does not start: %s (%s)\n%s", crash.Detail, p, app.LastWords(crash))))
}

// isMachineFault is true for what must stop a run, and not be held against a student.
func isMachineFault(err error) bool {
	for _, cause := range []error{syscall.ENOSPC, syscall.EDQUOT, syscall.EMFILE, syscall.ENFILE, syscall.ENOMEM, syscall.EAGAIN, syscall.EIO} {
		if errors.Is(err, cause) {
			return true
		}
	}
	return false
}

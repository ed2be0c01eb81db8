package position

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/referee"
)

// nobody is the name of the opponent that gives no orders.
const nobody = "nobody"

// An opponent is a bundled bot, or nobody. It is never a file or a command, because a
// position may come from anyone.
type opponent struct {
	spec *bots.Spec // It is nil for nobody.
}

// parseOpponent reads a bundled bot's name and flags.
func parseOpponent(words string) (opponent, error) {
	fields := strings.Fields(strings.Trim(strings.TrimPrefix(words, "the "), `"'`))
	if len(fields) == 0 {
		return opponent{}, errWording
	}
	names := []string{nobody}
	for _, info := range bots.List() {
		names = append(names, info.Name)
	}
	name, flags := strings.TrimPrefix(fields[0], "bots/"), fields[1:]
	switch {
	case !slices.Contains(names, name):
		hint := text.Suggest(name, names)
		if hint == "" {
			hint = `; "planetwars bots" lists them`
		}
		return opponent{}, fmt.Errorf("the opponent must be a bundled bot, and %.40q is not one%s", name, hint)
	case len(flags) > 0 && (name == nobody || !strings.HasPrefix(flags[0], "-")):
		return opponent{}, errWording
	case name == nobody:
		return opponent{}, nil
	}
	spec, err := bots.Parse(name, flags...)
	return opponent{spec}, err
}

func (o opponent) String() string {
	if o.isNobody() {
		return nobody
	}
	return o.spec.String()
}

func (o opponent) isNobody() bool { return o.spec == nil }

// player returns the opponent for a game of which only so many turns matter. It then
// resigns, which ends the game although both bots were told the true turn limit.
func (o opponent) player(turns int) referee.Player {
	return referee.Player{Name: o.String(), New: func(setup engine.Setup) engine.Bot {
		if o.isNobody() {
			return resigner{engine.BotFunc(func(*engine.State) []engine.Order { return nil }), turns}
		}
		return resigner{o.spec.New(setup), turns}
	}}
}

type resigner struct {
	bot   engine.Bot
	turns int
}

func (r resigner) Play(ctx context.Context, s *engine.State) ([]engine.Order, error) {
	if s.Turn == r.turns {
		return nil, errors.New("it resigns")
	}
	return r.bot.Play(ctx, s)
}

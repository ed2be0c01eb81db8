package ask

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/cmd/internal/coach/thought"
	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// ExplainerNamed returns the bundled bot that has a name in a game, if it can explain itself.
func ExplainerNamed(name string) (*bots.Spec, bool) {
	spec, found := botarg.BundledNamed(name)
	if !found {
		return nil, false
	}
	_, explains := spec.New(engine.Setup{}).(bots.Explainer)
	return spec, explains
}

// ErrNoSearch is the error for a turn and seat that [Explain] can say nothing of.
var ErrNoSearch = errors.New("no bundled bot searched")

// Explain asks the bundled bot in a seat of a game, in this process and with no clock, for its
// thought on a turn.
func Explain(ctx context.Context, game replay.Replay, player engine.Player, turn int) (*Answer, error) {
	var spec *bots.Spec
	explains := turn >= 1 && turn <= len(game.Turns) && (player == engine.Player1 || player == engine.Player2)
	if explains {
		spec, explains = ExplainerNamed(game.Result.Bots[player-1])
	}
	if !explains {
		return nil, fmt.Errorf("%w as player %d on turn %d", ErrNoSearch, player, turn)
	}
	var written strings.Builder
	bot := referee.Player{Name: spec.String(), New: func(setup engine.Setup) engine.Bot { return spec.NewExplaining(setup, turn, &written) }}
	game.Rules = replay.Rules{Turns: game.Rules.Turns}
	a, err := Ask(ctx, referee.Question{Bot: bot, Player: player, Turn: turn, Game: &game, Explain: true}, "the game on "+game.Result.Map)
	if err != nil {
		return nil, err
	}
	a.Thought = thought.Read(thought.NotesIn(written.String()), len(game.Start.Planets), note.OrdersOf(a.Orders))
	return a, nil
}

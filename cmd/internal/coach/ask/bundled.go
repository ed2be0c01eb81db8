package ask

import (
	"context"
	"strings"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/cmd/internal/coach/thought"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// ExplainerNamed returns the bundled bot that has a name in a game, if it can explain itself.
func ExplainerNamed(name string) (*bots.Spec, bool) {
	name, _, _ = strings.Cut(name, "#") // That numbers a bot that plays itself.
	first, flags, _ := strings.Cut(name, " ")
	spec, err := bots.Parse(first, strings.Fields(flags)...)
	if err != nil || spec.String() != name {
		return nil, false
	}
	_, explains := spec.New(engine.Setup{}).(bots.Explainer)
	return spec, explains
}

// Explain asks a bundled bot, in this process and with no clock, for its thought on a turn.
func Explain(ctx context.Context, spec *bots.Spec, game replay.Replay, player engine.Player, turn int) (*Answer, error) {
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

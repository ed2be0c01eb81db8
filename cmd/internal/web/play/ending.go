package play

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/coach/analysis"
	"github.com/planetwars/planetwars/cmd/internal/coach/diagnose"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// An ending is a game that is over. It is the Ending of pages/play/api.js.
type ending struct {
	Winner   engine.Player `json:"winner"`
	Headline string        `json:"headline"`
	Forfeit  string        `json:"forfeit"`
	File     string        `json:"file"`
	Unsaved  string        `json:"unsaved"`

	game    *replay.Replay
	analyze func() (*analysis.Analysis, error) // It does the work only once.
}

// newEnding saves the game.
func newEnding(ctx context.Context, game *replay.Replay, human engine.Player, bot field.Entrant, archive Archive) *ending {
	e := &ending{Winner: game.Result.Winner, Headline: say.Headline(game.Result), game: game}
	var err error
	if e.File, err = archive.save(game); err != nil {
		e.Unsaved = err.Error()
	}
	for _, fault := range game.Result.Faults {
		// Finding the cause takes no longer than the bot's first turn may.
		e.Forfeit += diagnose.Case{Bot: bot, Game: game, Fault: fault, Patience: max(time.Second, game.Rules.FirstTurnTime)}.Explain(ctx)
	}
	e.analyze = sync.OnceValues(func() (*analysis.Analysis, error) {
		return analysis.Game(ctx, game, analysis.Options{Only: human})
	})
	return e
}

func (e *ending) describe() string {
	words := e.Headline + "\n" + e.Forfeit
	if e.Unsaved != "" {
		return words + fmt.Sprintf("warning: the replay is not saved, so download it from the page: %s\n", text.Line(e.Unsaved))
	}
	return words + fmt.Sprintf("The replay is in %s\n", text.Line(e.File))
}

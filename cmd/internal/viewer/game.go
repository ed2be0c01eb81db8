package viewer

import (
	"io"
	"iter"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Game is what a page shows of one game.
type Game struct {
	Map      string
	Bots     [2]string
	Headline string
	Start    *engine.State
	States   iter.Seq[*engine.State] // the start, then one after each completed turn
	Turns    []replay.Turn
	Faults   []replay.Fault
	Replay   *replay.Replay // if not nil, the page carries it for other commands to read
}

// FromReplay returns the game in a replay.
func FromReplay(r *replay.Replay, headline string) Game {
	return Game{r.Result.Map, r.Result.Bots, headline, r.Start, r.States(), r.Turns, r.Result.Faults, r}
}

// WriteGame writes a game's page. If the error is [ErrTooLarge], it has written nothing.
func WriteGame(w io.Writer, g Game) error {
	data, err := newGameData(g)
	if err != nil {
		return err
	}
	return writePage(w, "game", func(w io.Writer) error {
		if err := writePacked(w, dataTag("data"), dataEnd, data.write); err != nil || g.Replay == nil {
			return err
		}
		return writePacked(w, dataTag("replay"), dataEnd, g.Replay.Write)
	})
}

// WriteData writes only the data of a game's page, as JSON.
func (g Game) WriteData(w io.Writer) error {
	data, err := newGameData(g)
	if err != nil {
		return err
	}
	return data.write(w)
}

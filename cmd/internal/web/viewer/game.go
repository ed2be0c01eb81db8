package viewer

import (
	"fmt"
	"html"
	"io"
	"iter"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Game is what a page shows of one game.
type Game struct {
	Map      string
	Bots     [2]string
	Headline string
	Start    *engine.State
	Turns    []replay.Turn
	Faults   []replay.Fault

	// Withheld says of each seat whether its stderr, notes and stray output were removed as private.
	Withheld [2]bool

	// HideResult has the page tell nothing of later turns until the end is reached.
	HideResult bool

	// Replay is carried by the page for other commands to read. It is nil for a playback.
	Replay *replay.Replay

	// Analysis, if not nil, encodes as the Analysis of pages/game/review.js.
	Analysis any

	// SearchAddress, if a server has one, gives the page of a bundled bot's search for a query
	// of turn and player.
	SearchAddress string

	// states yields a playback's start, and then its state after each turn. It is nil for a replay.
	states iter.Seq[*engine.State]
}

// FromReplay returns the game in a replay.
func FromReplay(r *replay.Replay, headline string) Game {
	return Game{
		Map: r.Result.Map, Bots: r.Result.Bots, Headline: headline,
		Start: r.Start, Turns: r.Turns, Faults: r.Result.Faults, Replay: r,
	}
}

// Fits reports whether the game is small enough for a page.
func (g Game) Fits() bool { return measure(g).check() == nil }

// WriteGame writes a game's page. If the error is [ErrTooLarge], it has written nothing.
func WriteGame(w io.Writer, g Game) error {
	if err := measure(g).check(); err != nil {
		return err
	}
	return writePage(w, gameBundle, func(w io.Writer) error {
		if _, err := io.WriteString(w, g.resultWithoutScript()); err != nil {
			return err
		}
		if err := writePacked(w, dataTag("data"), dataEnd, g.WriteData); err != nil || g.Replay == nil {
			return err
		}
		return writePacked(w, dataTag("replay"), dataEnd, g.Replay.Write)
	})
}

// resultWithoutScript returns the HTML that a browser shows if it cannot run the page.
func (g Game) resultWithoutScript() string {
	var result strings.Builder
	add := func(tag, content string) {
		fmt.Fprintf(&result, "<%s>%s</%[1]s>", tag, html.EscapeString(text.Line(content)))
	}
	add("h1", g.Bots[0]+" vs "+g.Bots[1])
	if !g.HideResult {
		add("p", g.Headline)
		for _, f := range g.Faults {
			kind := strings.ReplaceAll(string(f.Kind), "_", " ")
			add("p", fmt.Sprintf("%s forfeits, %s: %s", g.Bots[f.Player-1], kind, f.Detail))
		}
	}
	return `<noscript><section class="card">` + result.String() + "</section></noscript>\n"
}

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
	Withheld [2]bool        // that seat's stderr and stray output have been removed as private
	Replay   *replay.Replay // the page carries it for other commands to read; nil for a playback
	Analysis any            // if not nil, its JSON is the Analysis of pages/game/review.js

	states iter.Seq[*engine.State] // of a playback: the start, then one after each turn
}

// FromReplay returns the game in a replay.
func FromReplay(r *replay.Replay, headline string) Game {
	return Game{
		Map: r.Result.Map, Bots: r.Result.Bots, Headline: headline,
		Start: r.Start, Turns: r.Turns, Faults: r.Result.Faults, Replay: r,
	}
}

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
	add("p", g.Headline)
	for _, f := range g.Faults {
		kind := strings.ReplaceAll(string(f.Kind), "_", " ")
		add("p", fmt.Sprintf("%s forfeits, %s: %s", g.Bots[f.Player-1], kind, f.Detail))
	}
	return `<noscript><section class="card">` + result.String() + "</section></noscript>\n"
}

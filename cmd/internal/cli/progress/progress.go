// Package progress draws the one line on which a command shows how far it has got.
package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	pretty "github.com/jedib0t/go-pretty/v6/text"
	"golang.org/x/term"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
)

// TerminalWidth returns the columns of a stream, or 0 if it is not a terminal.
func TerminalWidth(stream any) int {
	file, ok := stream.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

// A Bar redraws one line of a terminal, with no colour or other escape
// code. On anything else it draws nothing. Other messages go through it, so
// that they do not land in the middle of the line.
type Bar struct {
	out io.Writer

	mu      sync.Mutex
	latest  tournament.Progress
	resumed int // Games done before this run say nothing of its rate.
	began   time.Time
	drawn   time.Time
	width   int // So many columns are in use.
}

// NewBar returns a bar that draws on out.
func NewBar(out io.Writer) *Bar { return &Bar{out: out} }

// echoRoom keeps the terminal's echo of Ctrl-C on the bar's line.
const echoRoom = len("^C")

// Games shows how many of a run's games are done, and how long the rest will take.
func (b *Bar) Games(p tournament.Progress) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.latest = p
	if b.began.IsZero() {
		b.began, b.resumed = time.Now(), p.Done
	}
	b.draw(func() string { return progressLine(p, p.Done-b.resumed, time.Since(b.began)) })
}

// Latest returns what was last given to [Bar.Games].
func (b *Bar) Latest() tournament.Progress {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.latest
}

// League is like [Bar.Games], for a run that has no end in view.
func (b *Bar) League(p league.Progress) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.draw(func() string {
		return fmt.Sprintf("%s played; the league has %s and %s", text.Count(p.Played, "game"), text.Count(p.Games, "game"), text.Count(p.Bots, "bot"))
	})
}

// Step shows work other than play.
func (b *Bar) Step(task string, done int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.draw(func() string { return task + ": " + text.Number(done) })
}

// Share shows how much of some work is done.
func (b *Bar) Share(what string, done, total int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.draw(func() string { return gauge(done, total) + " " + what })
}

// Show draws a line at once.
func (b *Bar) Show(line string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.drawn = time.Time{}
	b.draw(func() string { return line })
}

func (b *Bar) draw(line func() string) {
	const redrawInterval = 100 * time.Millisecond
	if time.Since(b.drawn) < redrawInterval {
		return
	}
	b.drawn = time.Now()
	if width := TerminalWidth(b.out); width > 0 && os.Getenv("TERM") != "dumb" {
		b.width = max(1, width-1-echoRoom)
		fmt.Fprint(b.out, "\r"+pretty.Pad(pretty.Snip(line(), b.width, "…"), b.width, ' '))
	}
}

func gauge(done, total int) string {
	const cells = 16
	filled := int(cells * int64(done) / int64(max(total, 1)))
	return strings.Repeat("█", filled) + strings.Repeat("░", cells-filled)
}

func progressLine(p tournament.Progress, played int, elapsed time.Duration) string {
	line := fmt.Sprintf("%s %s/%s", gauge(p.Done, p.Total), text.Number(p.Done), text.Number(p.Total))
	if played > 0 && elapsed > 0 {
		rate, unit := float64(played)/elapsed.Seconds(), "s"
		left := time.Duration(float64(p.Total-p.Done)/rate) * time.Second
		if rate < 1 {
			rate, unit = 60*rate, "min"
		}
		line += fmt.Sprintf("  %.1f games/%s  %v left", rate, unit, left)
	}
	if p.Leader != "" {
		line += "  leader: " + text.Line(p.Leader)
	}
	return line
}

// Say prints a line in place of the bar, which returns with the next game.
func (b *Bar) Say(message string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.erase()
	fmt.Fprintln(b.out, text.Line(message))
}

// Clear erases the bar.
func (b *Bar) Clear() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.erase()
}

func (b *Bar) erase() {
	if b.width > 0 {
		fmt.Fprint(b.out, "\r"+strings.Repeat(" ", b.width+echoRoom)+"\r")
		b.width = 0
	}
}

//go:build browsers

package cmd

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
	"github.com/planetwars/planetwars/tournament/replay"
)

// showsState checks the board and the totals against the engine.
func (b tab) showsState(s *engine.State) {
	b.Helper()
	b.await("location.hash", fmt.Sprintf("#turn=%d", s.Turn+1))
	var ships []string
	for _, p := range s.Planets {
		ships = append(ships, fmt.Sprint(p.Ships))
	}
	b.await(fmt.Sprintf("drawn.map(d => d.text).filter(t => /^\\d+$/.test(t)).slice(-%d)", len(ships)), strings.Join(ships, ","))
	for _, p := range []engine.Player{engine.Player1, engine.Player2} {
		b.await(textOf(fmt.Sprint("#totals", p)), fmt.Sprintf("%s +%d a turn", text.Count(s.Ships(p), "ship"), s.Production(p)))
	}
}

// showsPlanet checks the panel of a selected planet against the engine.
func (b tab) showsPlanet(r *replay.Replay, s *engine.State, planet int) {
	b.Helper()
	names := []string{"neutral", r.Result.Bots[0], r.Result.Bots[1]}
	var incoming, events []string
	turnsLeft := r.Rules.Turns - s.Turn
	fleets := slices.Clone(s.Fleets)
	slices.SortStableFunc(fleets, func(x, y engine.Fleet) int { return x.Remaining - y.Remaining })
	for _, f := range fleets {
		when := "in " + text.Count(f.Remaining, "turn")
		if f.Remaining > turnsLeft {
			when = "too late to land"
		}
		if f.Destination == planet {
			incoming = append(incoming, fmt.Sprintf("%s of %s from %d, %s", text.Count(f.Ships, "ship"), names[f.Owner], f.Source, when))
		}
	}
	future := forecast.New(s)
	_, last := future.Settled(planet)
	for turn := 1; turn <= min(last, turnsLeft); turn++ {
		p, verb := future.At(planet, turn), "falls to"
		if p.Owner == future.At(planet, turn-1).Owner {
			verb = "still"
		}
		if verb != "still" || turn == last {
			events = append(events, fmt.Sprintf("In %s: %s %s, %s", text.Count(turn, "turn"), verb, names[p.Owner], text.Count(p.Ships, "ship")))
		}
	}
	b.await(textOf("#garrison"), names[s.Planets[planet].Owner]+", "+text.Count(s.Planets[planet].Ships, "ship"))
	b.await(textOf("#incoming li")+".split('|').sort()", strings.Join(slices.Sorted(slices.Values(incoming)), ","))
	b.await(textOf("#forecast li"), strings.Join(events, "|"))
}

func TestPageOfAGame(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output(t, command(t, dir, "playgame", "7", "maxungreedy", "leaderattack", "--turns", "40", "--turn-time", "0", "--replay", "game.json"))
	output(t, command(t, dir, "planetwars", "show", "game.json", "-o", "game.html"))
	r, states := readReplay(t, filepath.Join(dir, "game.json"))
	b := newTab(t)

	b.open(filepath.Join(dir, "game.html"), "turn=12")
	b.showsState(states[11])
	b.press(kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
	b.showsState(states[12])
	b.click("#last")
	b.showsState(states[40])
	b.await(textOf("#turn"), "End, after 40 turns")
	b.clickAt("#chart-growth", "box.width / 4", "10")
	b.showsState(states[10])
	b.click("#scrub")
	b.showsState(states[20])
	b.await(`location.hash = "#turn=1"`, "#turn=1")
	b.showsState(states[0])

	const planet = 2
	spot := fmt.Sprintf("drawn[%d]", planet) // with no fleets, the first labels are the planets'
	b.clickAt("#board", spot+".x", spot+".y")
	var distances []string
	for i := range r.Start.Planets {
		if i != planet {
			distances = append(distances, fmt.Sprint(r.Start.Board.Distance(planet, i), "t"))
		}
	}
	b.await("drawn.map(d => d.text).filter(t => t.endsWith('t'))", strings.Join(distances, ","))
	for i, turn := range r.Turns {
		b.showsPlanet(r, states[i], planet)
		for seat, orders := range turn.Orders {
			var want []string
			for _, o := range orders {
				want = append(want, fmt.Sprintf("%d → %d: %d", o.Source, o.Destination, o.Ships))
			}
			b.await(textOf(fmt.Sprintf("#orders%d li", seat+1)), strings.Join(want, "|"))
		}
		b.press(kb.ArrowRight)
	}

	b.press(kb.Escape + kb.Home + "+++ ")
	b.showsState(states[40])
	b.await("[planet.hidden, speed.value, play.ariaLabel, drawn.at(-1).text.startsWith('#29 +')]", "true,60,Play,true")

	b.run(chromedp.EmulateViewport(375, 700, chromedp.EmulateScale(3)))
	b.await("[document.documentElement.scrollWidth <= innerWidth, board.width / board.clientWidth]", "true,3")
}

func TestPageOfPlaybackTextShowsTheSameGame(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	show := command(t, dir, "planetwars", "show", "-o", "game.html")
	show.Stdin = strings.NewReader(output(t, command(t, dir, "playgame", "50", "0", "30", "log", "max2", "maxungreedy", "--replay", "game.json")))
	output(t, show)
	r, states := readReplay(t, filepath.Join(dir, "game.json"))
	r.Result.Bots = [2]string{"Player 1", "Player 2"}
	r.Rules.Turns = engine.DefaultTurns // A playback knows of no limit that a fleet could miss.

	b := newTab(t)
	b.open(filepath.Join(dir, "game.html"), "turn=20")
	b.showsState(states[19])
	for planet := range states[19].Planets {
		b.press("]")
		b.showsPlanet(r, states[19], planet)
	}
}

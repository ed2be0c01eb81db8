//go:build browsers

package cmd

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A table is the page of a game by hand.
type table struct {
	tab
	address string // It has no fragment.
}

func sitDown(t *testing.T, server *website) table {
	t.Helper()
	address, _, _ := strings.Cut(server.url, "#")
	return table{newTab(t), address}
}

// A seenPlanet is what the page shows of one.
type seenPlanet struct {
	Owner, Left int
	Landings    []struct{ Owner int }
}

func (p seenPlanet) lastOwner() int {
	if len(p.Landings) == 0 {
		return p.Owner
	}
	return p.Landings[len(p.Landings)-1].Owner
}

// look waits for the page to be answered, and returns what the server has.
func (b table) look() (planets []seenPlanet, over bool) {
	b.Helper()
	b.await(`document.getElementById("table").ariaBusy`, "false")
	response, err := http.Get(b.address + "api/view")
	if err != nil {
		b.Fatal(err)
	}
	defer response.Body.Close()
	var view struct {
		Position struct {
			Outlook struct{ Planets []seenPlanet }
			Ending  any
		}
	}
	if err := json.NewDecoder(response.Body).Decode(&view); err != nil {
		b.Fatal(err)
	}
	return view.Position.Outlook.Planets, view.Position.Ending != nil
}

// spots returns where the planets are in the window. Their ships are drawn just before their numbers.
func (b table) spots() []point {
	b.Helper()
	planets, _ := b.look()
	return evaluate[[]point](b.tab, fmt.Sprintf(`((box, end) => drawn.slice(end - %d, end).map(d => [box.left + d.x, box.top + d.y]))
		(board.getBoundingClientRect(), drawn.findIndex(d => d.text[0] === "#"))`, len(planets)))
}

func (b table) awaitDrawn(text string) {
	b.Helper()
	b.await(fmt.Sprintf("drawn.some(d => d.text === %q)", text), "true")
}

// A hand is a way to give orders.
type hand struct {
	send func(source, target int)
	skip func()
}

func (b table) mouse() hand {
	spots := b.spots()
	return hand{
		send: func(source, target int) {
			from, to := spots[source], spots[target]
			b.dragThrough(from, point{(from[0] + to[0]) / 2, (from[1] + to[1]) / 2}, to)
		},
		skip: func() { b.click("#skip") },
	}
}

// finger drags to even planets, and taps twice for odd ones.
func (b table) finger() hand {
	spots, aside := b.spots(), 30.0
	tap := func(at point) {
		b.touch(input.DispatchTouchEventTypeTouchStart, at)
		b.touch(input.DispatchTouchEventTypeTouchEnd)
	}
	return hand{
		send: func(source, target int) {
			if target%2 == 0 {
				b.swipe(spots[source], spots[target])
				return
			}
			tap(spots[source])
			tap(spots[target])
			b.await(fmt.Sprintf(`draft.textContent.includes("%d → %d:")`, source, target), "true")
		},
		skip: func() {
			turn := evaluate[string](b.tab, "turn.textContent")
			aside = -aside // Two quick taps on one spot would be a double tap.
			tap(b.pointAt("#skip", fmt.Sprint("box.width / 2 + ", aside), "box.height / 2"))
			b.await(fmt.Sprintf("turn.textContent !== %q", turn), "true")
		},
	}
}

func (b table) keyboard() hand {
	pick := func(planet int) {
		for evaluate[string](b.tab, `document.querySelector("#future h2")?.firstChild.data ?? ""`) != fmt.Sprint("Planet ", planet) {
			b.press("]")
		}
		b.press(kb.Enter)
	}
	return hand{
		send: func(source, target int) { pick(source); pick(target) },
		skip: func() { b.press("f") },
	}
}

// playToWin takes no hint. At each stop, each large planet of player 1 sends the usual ships to
// the weakest that will not be theirs.
func (b table) playToWin(h hand) {
	b.Helper()
	still := []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}} // Motion is most of the work.
	devtools(b.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: still})
	for planets, over := b.look(); !over; planets, over = b.look() {
		for source := range planets {
			targets := slices.DeleteFunc(slices.Clone(planets), func(p seenPlanet) bool { return p.lastOwner() == 1 })
			if planets[source].Owner != 1 || planets[source].Left < 30 || len(targets) == 0 {
				continue
			}
			weakest := slices.MinFunc(targets, func(p, q seenPlanet) int { return p.Left - q.Left })
			if target := slices.IndexFunc(planets, func(p seenPlanet) bool { return p.lastOwner() != 1 && p.Left == weakest.Left }); target != source {
				h.send(source, target)
				planets, _ = b.look()
			}
		}
		h.skip()
	}
	b.await(textOf("#verdict h2"), "You win")
}

func (b table) doubleClick(selector string) {
	b.Helper()
	at := b.middleOf(selector)
	b.run(chromedp.MouseClickXY(at[0], at[1]))
	b.look() // The second click comes after the first is answered.
	b.run(chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
	b.look()
}

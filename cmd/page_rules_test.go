//go:build browsers

package cmd

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/replay"
)

// brawls returns games that are full of ties and three-way battles.
func brawls(t *testing.T) (games []*replay.Replay) {
	t.Helper()
	file, err := os.Open(filepath.Join("..", "engine", "testdata", "brawls.jsonl.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	lines, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(lines); decoder.More(); {
		var recorded struct {
			Map   string
			Turns []struct{ Orders [2][][3]int }
		}
		if err := decoder.Decode(&recorded); err != nil {
			t.Fatal(err)
		}
		r := &replay.Replay{Turns: make([]replay.Turn, len(recorded.Turns))}
		if r.Start, err = protocol.Parse([]byte(recorded.Map)); err != nil {
			t.Fatal(err)
		}
		for i, turn := range recorded.Turns {
			for seat, rows := range turn.Orders {
				var orders []engine.Order
				for _, row := range rows {
					orders = append(orders, engine.Order{Source: row[0], Destination: row[1], Ships: row[2]})
				}
				r.Turns[i].Orders[seat] = engine.Normalize(orders)
			}
		}
		r.Result.Turns = len(r.Turns)
		for s := range r.States() {
			r.Result.Ships = [2]int{s.Ships(engine.Player1), s.Ships(engine.Player2)}
		}
		games = append(games, r)
	}
	return games
}

// describeFrames is what describeFrame says of each of a game's states, in JavaScript.
const describeFrames = `game.frames.map((_, frame) => [
	[1, 2].map((player) => Object.values(game.totals(frame, player))),
	game.sites.map((_, planet) => [game.planet(frame, planet), ...game.forecast(frame, planet)].map(Object.values)),
].flat(3).join(" "))`

func describeFrame(s *engine.State) string {
	numbers := []int{s.Ships(engine.Player1), s.Production(engine.Player1), s.Ships(engine.Player2), s.Production(engine.Player2)}
	future := forecast.New(s)
	for planet, before := range s.Planets {
		numbers = append(numbers, int(before.Owner), before.Ships)
		_, last := future.Settled(planet)
		for turn, after := range future.Landings(planet) {
			if after.Owner != before.Owner || turn == last {
				numbers = append(numbers, s.Turn+turn, int(after.Owner), after.Ships)
			}
			before = after
		}
	}
	return strings.Trim(fmt.Sprint(numbers), "[]")
}

// withGame returns a script that evaluates an expression of a replay's game.
func withGame(t *testing.T, r *replay.Replay, expression string) string {
	t.Helper()
	var modules, data strings.Builder
	for _, name := range []string{"rules.js", "game.js"} {
		source, err := os.ReadFile(filepath.Join("internal", "web", "viewer", "pages", "game", name))
		if err != nil {
			t.Fatal(err)
		}
		modules.Write(regexp.MustCompile(`(?m)^import .*|^export `).ReplaceAll(source, nil))
	}
	if err := viewer.FromReplay(r, "").WriteData(&data); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("(() => { %s; try { const game = new Game(%s); return %s } catch (error) { return [error.message] } })()", &modules, &data, expression)
}

func TestPagePlaysOrdersAsTheEngineDoes(t *testing.T) {
	t.Parallel()
	b, games := newTab(t), brawls(t)
	if len(games) == 0 {
		t.Fatal("there are no games")
	}
	for i, r := range games {
		frames := evaluate[[]string](b, withGame(t, r, describeFrames))
		if len(frames) != len(r.Turns)+1 {
			t.Fatalf("game %d of %d turns has the frames %q", i, len(r.Turns), frames)
		}
		for s := range r.States() {
			if want := describeFrame(s); frames[s.Turn] != want {
				t.Fatalf("game %d after %d turns:\ngot  %s\nwant %s", i, s.Turn, frames[s.Turn], want)
			}
		}
	}

	games[0].Result.Ships[1]++
	if got := evaluate[[]string](b, withGame(t, games[0], "['accepted']")); got[0] != "its orders do not lead to its result" {
		t.Errorf("a wrong result gives %q", got)
	}
}

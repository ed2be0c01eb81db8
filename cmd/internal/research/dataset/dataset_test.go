package dataset

import (
	"bytes"
	"encoding/json"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/parquet-go/parquet-go"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// play returns a game of random orders, and what player 1 was sent on each turn. Player 1
// forfeits on the given turn, if the game gets that far.
func play(t testing.TB, turns, forfeitOn int) (g *Game, sent []*engine.State) {
	rng := rand.New(rand.NewPCG(1, 2))
	random := engine.BotFunc(func(s *engine.State) []engine.Order { return enginetest.RandomOrders(rng, s, engine.Me) })
	watched := engine.BotFunc(func(s *engine.State) []engine.Order {
		sent = append(sent, s.Clone())
		if len(sent) == forfeitOn {
			return []engine.Order{{Source: -1}}
		}
		return random(s)
	})
	game := referee.Game{Map: slices.Collect(maps.Random(0, 1))[0], Rules: replay.Rules{Turns: turns}}
	game.Players[0].New = func(engine.Setup) engine.Bot { return watched }
	game.Players[1].New = func(engine.Setup) engine.Bot { return random }
	r := must(referee.Record(t.Context(), game))
	r.Turns[0].Notes[1] = `{"numbers":{"depth":1,"a \"b\"":-0.5}}` + "\n" + `{"numbers":{"depth":2}}` + "\n" + `{"numbers":{"bad":1},"planet":-1}` + "\n"
	return &Game{Replay: r, ID: "id", Source: "run", Bots: [2]string{"a \"quoted\"\n", "é"}}, sent
}

func encode(t testing.TB, w Writer, games ...*Game) {
	t.Helper()
	for _, g := range games {
		if err := w.Write(g); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
}

// wantedRow returns a row as a JSON decoder gives it.
func wantedRow(g *Game, s *engine.State) (row map[string]any) {
	planets, fleets, orders := [][]any{}, [][]any{}, [2][][]any{{}, {}}
	for i, p := range s.Planets {
		site := s.Board.Site(i)
		planets = append(planets, []any{p.Owner, p.Ships, site.Growth, site.X, site.Y})
	}
	for _, f := range s.Fleets {
		fleets = append(fleets, []any{f.Owner, f.Ships, f.Source, f.Destination, f.Trip, f.Remaining})
	}
	for seat, given := range g.Turns[s.Turn].Orders {
		for _, o := range given {
			orders[seat] = append(orders[seat], []any{o.Source, o.Destination, o.Ships})
		}
	}
	think, numbers := g.Turns[s.Turn].Think, [2]map[string]any{{}, {}}
	if s.Turn == 0 {
		numbers[1] = map[string]any{"depth": 2, `a "b"`: -0.5}
	}
	text := must(json.Marshal(map[string]any{
		"game": g.ID, "turn": s.Turn + 1, "map": g.Result.Map, "bots": g.Bots, "planets": planets, "fleets": fleets, "orders": orders,
		"winner": g.Result.Winner, "reason": g.Result.Reason, "turns": g.Result.Turns, "turn_limit": g.Rules.Turns, "source": g.Source,
		"think_us": []int64{think[0].Microseconds(), think[1].Microseconds()}, "numbers": numbers,
	}))
	if err := json.Unmarshal(text, &row); err != nil {
		panic(err)
	}
	return row
}

func TestARowIsWhatPlayer1WasSent(t *testing.T) {
	for forfeitOn, wantRows := range map[int]int{0: 12, 1: 1, 7: 7} {
		g, sent := play(t, 12, forfeitOn)
		var file bytes.Buffer
		encode(t, NewJSONL(&file), g)
		lines := slices.Collect(bytes.Lines(file.Bytes()))
		if len(lines) != wantRows {
			t.Fatalf("with a forfeit on turn %d there are %d rows, want %d", forfeitOn, len(lines), wantRows)
		}
		for i, line := range lines {
			var got map[string]any
			if err := json.Unmarshal(line, &got); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(wantedRow(g, sent[i]), got); diff != "" {
				t.Fatalf("turn %d (-want +got):\n%s", i+1, diff)
			}
		}
	}
}

func TestRowGroupsChangeNoRow(t *testing.T) {
	g, _ := play(t, 30, 0)
	read := func(itemsPerGroup int) (rows []row, groups int) {
		var file bytes.Buffer
		encode(t, newParquet(&file, itemsPerGroup), g, g)
		content := bytes.NewReader(file.Bytes())
		return must(parquet.Read[row](content, content.Size())), len(must(parquet.OpenFile(content, content.Size())).RowGroups())
	}
	whole, one := read(itemsPerGroup)
	parted, several := read(500)
	if len(whole) != 60 || one != 1 || several < 3 || !cmp.Equal(whole, parted) {
		t.Errorf("%d rows in %d groups, and %d in %d:\n%s", len(whole), one, len(parted), several, cmp.Diff(whole, parted))
	}
	if got := whole[30].Numbers; len(got[0]) > 0 || !slices.Equal(got[1], []namedNumber{{`a "b"`, -0.5}, {"depth", 2}}) || len(whole[31].Numbers[1]) > 0 {
		t.Errorf("the first turn has the numbers %v, and the second %v", got, whole[31].Numbers)
	}
}

func TestAWriterKeepsNoRows(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow under the race detector, and has one goroutine")
	}
	g, _ := play(t, 100, 0)
	for format, w := range map[string]Writer{"jsonl": NewJSONL(io.Discard), "parquet": newParquet(io.Discard, 100_000)} {
		heapAfter := func(games int) int {
			for range games {
				if err := w.Write(g); err != nil {
					t.Fatal(err)
				}
			}
			runtime.GC()
			runtime.GC() // which empties the pools
			var stats runtime.MemStats
			runtime.ReadMemStats(&stats)
			return int(stats.HeapAlloc)
		}
		before := heapAfter(20)
		if grown := heapAfter(100) - before; grown > 1<<20 {
			t.Errorf("%s: 10,000 rows left %d bytes on the heap", format, grown)
		}
		runtime.KeepAlive(w)
	}
}

func TestNoTwoGamesShareAnID(t *testing.T) {
	var got []string
	book := idBook{}
	for _, path := range []string{"a/x.json", "x#3.json", "b/x.json.gz", "x.html", "x#2", ".json"} {
		got = append(got, book.claim(idOfFile(path)))
	}
	if want := []string{"x", "x#3", "x#2", "x#3#2", "x#2#2", ".json"}; !slices.Equal(got, want) {
		t.Errorf("the ids are %q, want %q", got, want)
	}
}

func TestAResultIsThatOfTheNamedBot(t *testing.T) {
	names := [2][]string{{"ann@2", "ann"}, {"bob@1", "bob"}}
	for _, test := range []struct {
		filter Filter
		want   [3]bool // by winner
	}{
		{Filter{}, [3]bool{true, true, true}},
		{Filter{Bots: []string{"cat", "ann@1"}}, [3]bool{}},
		{Filter{Results: []string{"draw"}}, [3]bool{true, false, false}},
		{Filter{Bots: []string{"ann"}, Results: []string{"win"}}, [3]bool{false, true, false}},
		{Filter{Bots: []string{"bob@1"}, Results: []string{"loss", "draw"}}, [3]bool{true, true, false}},
	} {
		for winner, want := range test.want {
			if got := test.filter.seats(engine.Player(winner), names) != [2]bool{}; got != want {
				t.Errorf("%+v, with winner %d: %t", test.filter, winner, got)
			}
		}
	}
}

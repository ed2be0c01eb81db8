package analysis

import (
	"context"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// bundled returns a bundled bot, given as its name and flags.
func bundled(t testing.TB, words string) referee.Player {
	t.Helper()
	fields := strings.Fields(words)
	spec, err := bots.Parse(fields[0], fields[1:]...)
	if err != nil {
		t.Fatal(err)
	}
	return referee.Player{Name: words, New: spec.New}
}

// record plays a game without clocks.
func record(t testing.TB, arena engine.Map, turns int, players ...referee.Player) *replay.Replay {
	t.Helper()
	game := referee.Game{Map: arena, Players: [2]referee.Player(players), Rules: replay.Rules{Turns: turns}}
	r, err := referee.Record(context.Background(), game)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func analyse(t testing.TB, r *replay.Replay, only engine.Player) *Analysis {
	t.Helper()
	a, err := Game(t.Context(), r, Options{Only: only})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// A script has a bot's orders by turn, counted from 1.
type script map[int][]engine.Order

func scripted(orders script) referee.Player {
	return referee.Player{Name: "script", New: func(engine.Setup) engine.Bot {
		return engine.BotFunc(func(s *engine.State) []engine.Order { return orders[s.Turn+1] })
	}}
}

func parseMap(t testing.TB, text string) engine.Map {
	t.Helper()
	arena, err := maps.Parse("test", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return arena
}

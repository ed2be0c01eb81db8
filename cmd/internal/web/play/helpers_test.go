package play

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// duel has homes 9 turns apart, and a neutral 3 turns from player 1's.
const duel = "P 0 0 1 100 5\nP 9 0 2 100 5\nP 0 3 0 10 2\n"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// untimed returns a game that has yet to begin, on a map's text or a bundled map.
func untimed(arena string, turns int) *replay.Replay {
	start, err := protocol.Parse([]byte(arena))
	if err != nil {
		start = must(maps.Load(arena)).Start
	}
	return &replay.Replay{Start: start, Rules: replay.Rules{Turns: turns}, Result: replay.Result{Map: "arena"}}
}

func bundled(name string) Opponent {
	bot, _ := Bundled(name)
	return bot
}

// scripted returns an opponent that makes a new bot for each start.
func scripted(newBot func() engine.BotFunc) Opponent {
	return Opponent{Entrant: field.Entrant{Player: referee.Player{Name: "script", New: func(engine.Setup) engine.Bot { return newBot() }}}}
}

var idle = scripted(func() engine.BotFunc { return func(*engine.State) []engine.Order { return nil } })

// A sitting is a session whose commands must succeed.
type sitting struct {
	*session
	t *testing.T
}

func sit(t *testing.T, from *replay.Replay, human engine.Player, opponents ...Opponent) sitting {
	ctx, cancel := context.WithCancel(t.Context())
	archive := Archive{Path: filepath.Join(t.TempDir(), "game.json")}
	s := newSession(ctx, Options{From: from, Player: human, Opponents: opponents, Archive: archive, Say: func(string) {}})
	t.Cleanup(func() { cancel(); s.close() })
	return sitting{s, t}
}

func (s sitting) try(act action, c command) (any, error) {
	c.Version = s.version
	return s.do(s.t.Context(), act, c)
}

func (s sitting) run(act action, c command) any {
	s.t.Helper()
	answer, err := s.try(act, c)
	if err != nil {
		s.t.Fatal(err)
	}
	return answer
}

func triples(orders []engine.Order) (all [][3]int) {
	for _, o := range orders {
		all = append(all, [3]int{o.Source, o.Destination, o.Ships})
	}
	return all
}

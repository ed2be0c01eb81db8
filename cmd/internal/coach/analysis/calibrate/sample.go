package main

import (
	"context"
	"math/rand/v2"
	"strings"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/cmd/internal/coach/analysis"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// The bots of the games that are sampled. Half of the games are between champions alone.
var (
	champions = []string{"champion --level 1", "champion --level 2", "champion --level 3", "champion --level 4", "champion --effort 1", "champion --effort 3"}
	everyone  = append([]string{"leaderattack", "max2", "maxungreedy", "basicbot", "dual", "rage", "prospector", "bully"}, champions...)
)

// A sample is a position, and what player 1 then scored, from 0 to 1.
type sample struct {
	standing analysis.Standing
	score    float64
}

// sampleGames plays a game on the map of each of so many seeds, and takes every eighth position.
func sampleGames(ctx context.Context, firstSeed uint64, games int) ([]sample, error) {
	const stride = 8
	scores := [...]float64{engine.Neutral: 0.5, engine.Player1: 1, engine.Player2: 0}
	var samples []sample
	for i := range games {
		r, err := play(ctx, firstSeed+uint64(i))
		if err != nil {
			return nil, err
		}
		for s := range r.States() {
			if s.Turn < r.Result.Turns && s.Turn%stride == i%stride {
				samples = append(samples, sample{analysis.StandingOf(s, r.Rules.Turns), scores[r.Result.Winner]})
			}
		}
	}
	return samples, nil
}

// play plays a game without clocks. The seed decides its map, its bots and its turn limit.
func play(ctx context.Context, seed uint64) (*replay.Replay, error) {
	rng := rand.New(rand.NewPCG(seed, 0))
	game := referee.Game{Map: maps.Generate(seed), Rules: replay.Rules{Turns: engine.DefaultTurns}}
	pool := everyone
	if rng.IntN(2) == 0 {
		pool = champions
	}
	if rng.IntN(4) == 0 {
		game.Rules.Turns = 20 + rng.IntN(130)
	}
	order := rng.Perm(len(pool)) // Twins would mostly mirror each other to a draw.
	for seat := range game.Players {
		name := pool[order[seat]]
		words := strings.Fields(name)
		spec, err := bots.Parse(words[0], words[1:]...)
		if err != nil {
			return nil, err
		}
		game.Players[seat] = referee.Player{Name: name, New: spec.New}
	}
	return referee.Record(ctx, game)
}

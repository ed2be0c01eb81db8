package tournament_test

import (
	"context"
	"fmt"
	"log"

	"github.com/planetwars/planetwars/bots/basicbot"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// Set Dir as well to keep the games and be able to resume, and a Player's
// Command instead of New to play a subprocess.
func Example() {
	idler := engine.BotFunc(func(*engine.State) []engine.Order { return nil })
	t := tournament.Tournament{
		Bots: []tournament.Bot{
			{Player: referee.Player{Name: "idler", New: func(engine.Setup) engine.Bot { return idler }}},
			{Player: referee.Player{Name: "basicbot", New: func(engine.Setup) engine.Bot { return basicbot.New(5) }}},
		},
		Maps:  maps.Random(1, 10),
		Rules: replay.DefaultRules(),
	}
	results, err := t.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range results.Standings {
		fmt.Printf("%s won %d of %d\n", s.Name, s.Wins, s.Games())
	}
	// Output:
	// basicbot won 20 of 20
	// idler won 0 of 20
}

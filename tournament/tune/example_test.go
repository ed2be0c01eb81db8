package tune_test

import (
	"context"
	"fmt"
	"log"

	"github.com/planetwars/planetwars/bots/basicbot"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/tune"
)

func Example() {
	bot := referee.Player{Name: "basicbot", Vary: func(values referee.Params) (referee.Player, error) {
		newBot := func(engine.Setup) engine.Bot { return basicbot.New(int(values["distance"])) }
		return referee.Player{New: newBot}, nil
	}}
	tuning := tune.Tuning{
		Bot:    tournament.Bot{Player: bot},
		Params: []tune.Param{{Name: "distance", Start: 0, Min: 0, Max: 30, Integer: true}},
		Games:  400,
		Rules:  replay.Rules{Turns: 200},
	}
	result, err := tuning.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Values, result.Check.Verdict)
	// Output: distance=7 better
}

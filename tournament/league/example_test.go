package league_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

func Example() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "league")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	// A bot that is a Go value is stored as its digest, from which the run finds it again.
	entrant := func(name, digest string) []tournament.Bot {
		return []tournament.Bot{{Player: referee.Player{Name: name}, Digest: digest}}
	}
	find := func(digest string) (referee.Player, bool) {
		spec, err := bots.Parse(digest)
		if err != nil {
			return referee.Player{}, false
		}
		return referee.Player{New: spec.New}, true
	}

	l, err := league.Create(ctx, dir, league.Settings{Rules: replay.Rules{Turns: 100}}, nil, entrant("anchor", "basicbot"))
	for _, digest := range []string{"basicbot", "max2"} {
		if err == nil {
			_, err = l.Add(ctx, entrant("mine", digest), nil)
		}
		if err == nil {
			err = l.Run(ctx, league.Run{Games: 10, Find: find})
		}
	}
	folder, openErr := tournament.Open(dir)
	if err != nil || openErr != nil {
		fmt.Println(err, openErr)
		return
	}
	best := folder.Results().Standings[0]
	fmt.Println(best.Name, best.Version, best.Games(), best.Provisional)
	// Output: mine 2 10 true
}

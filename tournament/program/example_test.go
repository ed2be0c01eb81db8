package program_test

import (
	"context"
	"fmt"
	"log"

	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/replay"
)

// Two bots from disk, built and sandboxed, in a tournament that keeps their versions.
func Example() {
	ctx := context.Background()
	workspace, err := program.Open(ctx, program.Options{Sandbox: true, Exclude: []string{"results"}})
	if err != nil {
		log.Fatal(err)
	}
	t := tournament.Tournament{Maps: maps.Random(0, 10), Rules: replay.DefaultRules(), Dir: "results"}
	for _, path := range []string{"alice", "bob/MyBot.cc"} {
		source, err := program.Find(path)
		if err != nil {
			log.Fatal(err)
		}
		bot, err := workspace.Prepare(ctx, source)
		if err != nil {
			log.Fatal(err)
		}
		t.Bots = append(t.Bots, tournament.FromProgram(source.Name(), bot))
	}
	results, err := t.Run(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results.Standings[0].Name, "wins")
	if err := workspace.Close(); err != nil {
		log.Fatal(err)
	}
}

package review_test

import (
	"fmt"

	"github.com/planetwars/planetwars/bots/champion/review"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
)

func Example() {
	s, err := protocol.Parse([]byte("P 0 0 1 50 5\nP 25 0 2 50 5\nP 3 0 0 10 5\nP 0 3 0 90 0\n"))
	if err != nil {
		fmt.Println(err)
		return
	}
	adviser := review.NewAdviser(engine.DefaultTurns)
	plan := adviser.Plan(s, review.Style{})
	waste := adviser.Appraise(s, []engine.Order{{Source: 0, Destination: 3, Ships: 50}})

	fmt.Println("it takes planet 2:", plan.Owners[2] == engine.Me)
	fmt.Println("attacking planet 3 is worse:", waste.Lead < plan.Lead)
	// Output:
	// it takes planet 2: true
	// attacking planet 3 is worse: true
}

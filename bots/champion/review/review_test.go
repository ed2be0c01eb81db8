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
	a := review.NewAdviser(engine.DefaultTurns).Assess(s, review.Style{}, review.Style{})
	fmt.Println("it goes for planet", a.Ours[0].Destination)
	fmt.Println("it is the favourite:", a.Chance > review.Certain/2)
	// Output:
	// it goes for planet 2
	// it is the favourite: true
}

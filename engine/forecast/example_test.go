package forecast_test

import (
	"fmt"
	"log"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
	"github.com/planetwars/planetwars/engine/protocol"
)

// Planet 1 is a neutral with 20 ships, next to our home. 15 enemies land on it
// in 3 turns and 4 of ours in 6. Two more of ours are enough to end up with it;
// ten would hand it to the enemy.
func Example() {
	s, err := protocol.Parse([]byte(`
		P 0 0 1 50 5
		P 1 0 0 20 5
		P 9 0 2 50 5
		F 2 15 2 1 8 3
		F 1 4 2 1 8 6`))
	if err != nil {
		log.Fatal(err)
	}
	f := forecast.New(s)
	fmt.Println("spare:", f.Spare(0), "needed:", f.Needed(0, 1), "value:", f.Value(engine.Me))
	for _, ships := range []int{2, 10, 25} {
		fmt.Println("sending", ships, "is worth", f.ValueAfter(engine.Me, engine.Order{Source: 0, Destination: 1, Ships: ships}))
	}
	// Output:
	// spare: 50 needed: 2 value: 0
	// sending 2 is worth 14
	// sending 10 is worth -41
	// sending 25 is worth 9
}

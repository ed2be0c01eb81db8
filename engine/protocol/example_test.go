package protocol_test

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
	"github.com/planetwars/planetwars/engine/protocol"
)

// A whole bot: each planet takes the first target that it can afford.
func ExampleServe() {
	bot := engine.BotFunc(func(s *engine.State) (orders []engine.Order) {
		f := forecast.New(s)
		for source, p := range s.Planets {
			for target := range s.Planets {
				if p.Owner != engine.Me || target == source {
					continue
				}
				if ships := f.Needed(source, target); ships > 0 && ships <= f.Spare(source) {
					orders = append(orders, engine.Order{Source: source, Destination: target, Ships: ships})
					break
				}
			}
		}
		return orders
	})

	input := strings.NewReader("P 0 0 1 50 5\nP 9 0 2 50 5\nP 3 0 0 20 2\ngo\n") // A real bot reads os.Stdin.
	if err := protocol.Serve(context.Background(), bot, input, os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 0 2 21
	// go
}

// Train makes the champion's network from nothing, by self-play. Run from the root of the
// repository, it rewrites the weights:
//
//	go run ./bots/champion/internal/train
//
// Games (selfplay.go) on varied maps (maps.go) leave samples (record.go), to which a
// floating-point copy of the network (model.go) is fitted (gradient.go, adam.go), round after
// round (trainer.go).
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"time"
)

func main() {
	rounds := flag.Int("rounds", 105, "rounds of 1,000 games")
	path := flag.String("o", "bots/champion/internal/network/weights.bin", "the file to write")
	flag.Parse()
	debug.SetGCPercent(50) // Most of the heap is samples, which live long.
	if err := train(*rounds, *path); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(2)
	}
}

// train leaves the file as it was until the last round is over.
func train(rounds int, path string) error {
	if rounds < 1 {
		return fmt.Errorf("the rounds must be at least 1, not %d", rounds)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666) // A bad path should fail now.
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	tr, began := newTrainer(rounds, 1000), time.Now()
	for round := range rounds {
		squaredError := tr.round(round)
		fmt.Printf("Round %d of %d ended at %v. The squared error on new games was %.3f.\n",
			round+1, rounds, time.Since(began).Round(time.Second), squaredError)
	}
	return os.WriteFile(path, tr.optimiser.weights.encode(), 0o666)
}

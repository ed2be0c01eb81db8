package search_test

import (
	"context"
	"fmt"
	"log"

	"github.com/planetwars/planetwars/bots/search"
)

// In nim, two players take 1 to 3 stones in turn, and whoever takes the last wins.
type nim struct{}

type heap struct{ stones, lastAgent int }

func (nim) Agents() int { return 2 }

func (nim) Moves(buf []int, h *heap, _ int) []int {
	for take := 1; take <= min(3, h.stones); take++ {
		buf = append(buf, take)
	}
	return buf
}

func (nim) Apply(next, h *heap, agent, take int) { *next = heap{h.stones - take, agent} }

func Example() {
	searcher := search.Searcher[heap, int]{
		Game:      nim{},
		Algorithm: search.AlphaBeta,
		Evaluate:  func(h *heap) float64 { return float64(1 - 2*h.lastAgent) },
	}
	best, err := searcher.Search(context.Background(), &heap{stones: 10}, 10)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("take", best.Move, "for a value of", best.Value)
	// Output: take 2 for a value of 1
}

// Prints what the model says of each state. See starters_model_test.go.
package main

import (
	"fmt"
	"math"
	"os"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
)

const horizon = 12

func describe(state *engine.State) []engine.Order {
	var orders []engine.Order
	var flying []engine.Fleet
	for _, f := range state.Fleets {
		if f.Remaining < f.Trip {
			flying = append(flying, f)
		} else {
			orders = append(orders, engine.Order{Source: f.Source, Destination: f.Destination, Ships: f.Ships})
		}
	}
	state.Fleets = flying
	m := newModel(state)
	after := m.Step(orders)
	for id := range after.state.Planets {
		p := after.Future(id, 0)
		fmt.Println("planet", id, p.Owner, p.Ships)
	}
	for _, f := range after.state.Fleets {
		fmt.Println("fleet", f.Owner, f.Ships, f.Source, f.Destination, f.Trip, f.Remaining)
	}
	for id, p := range m.state.Planets {
		for turns := range horizon + 1 {
			later := m.Future(id, turns)
			fmt.Println("future", id, turns, later.Owner, later.Ships)
		}
		for target := range m.state.Planets {
			if p.Owner != engine.Neutral && target != id {
				fmt.Println("needed", id, target, m.ShipsNeeded(id, target))
			}
		}
	}
	return nil
}

// annotate is described in starters_notes_test.go.
func annotate(*engine.State) []engine.Order {
	text := os.Getenv("TEXT")
	notes.Arrow(0, 1, text)
	notes.Label(0, text)
	root := &note.Node{Kind: note.Max}
	for _, value := range []float64{0.30000000000000004, -1e21, math.Inf(1), math.Inf(-1), math.NaN()} {
		notes.Number(text, value)
		notes.Add(root, text, engine.Order{Source: 0, Destination: 1, Ships: 2}, engine.Order{Source: 1, Destination: 0, Ships: 3}).Value = value
	}
	wide := notes.Add(root, "wide")
	wide.Kind = note.Min
	for range 5000 {
		notes.Add(wide, "").Cut = true
	}
	notes.Tree(root)
	return nil
}

func main() {
	if os.Getenv("TEXT") != "" {
		play(annotate)
		return
	}
	fmt.Println("hundredths", math.Round(100*param("X", 7)))
	play(describe)
}

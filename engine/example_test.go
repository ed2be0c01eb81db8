package engine_test

import (
	"fmt"
	"log"

	"github.com/planetwars/planetwars/engine"
)

// Player 1 sends 30 ships at a neutral planet three turns away.
func ExampleState_Step() {
	board, err := engine.NewBoard([]engine.Site{{X: 0, Growth: 5}, {X: 3, Growth: 2}, {X: 9, Growth: 5}})
	if err != nil {
		log.Fatal(err)
	}
	s := &engine.State{Board: board, Planets: []engine.Planet{
		{Owner: engine.Player1, Ships: 100}, {Ships: 20}, {Owner: engine.Player2, Ships: 100},
	}}

	orders := []engine.Order{{Source: 0, Destination: 1, Ships: 30}}
	for range 4 {
		if err := s.Step(orders, nil); err != nil {
			log.Fatal(err)
		}
		orders = nil
		fmt.Printf("turn %d: %+v, %d in flight\n", s.Turn, s.Planets[1], len(s.Fleets))
	}
	// Output:
	// turn 1: {Owner:0 Ships:20}, 1 in flight
	// turn 2: {Owner:0 Ships:20}, 1 in flight
	// turn 3: {Owner:1 Ships:10}, 0 in flight
	// turn 4: {Owner:1 Ships:12}, 0 in flight
}

func ExamplePlanet_Battle() {
	neutral := engine.Planet{Ships: 3}
	fmt.Printf("%+v\n", neutral.Battle(5, 4))
	fmt.Printf("%+v\n", neutral.Battle(5, 5))
	// Output:
	// {Owner:1 Ships:1}
	// {Owner:0 Ships:0}
}

// A Planet Wars bot. Change chooseOrders; the rest speaks the protocol.
//
// Stdout is for orders only. Print anything else with package log: it goes to
// stderr and is kept in the replay, turn by turn.
package main

import (
	"bufio"
	"fmt"
	"log"
	"math"
	"os"
	"strings"
)

const (
	me      = 1
	enemy   = 2  // 0 is neutral
	reserve = 10 // ships that stay at home
)

type planet struct {
	x, y                 float64
	owner, ships, growth int
}

type fleet struct{ owner, ships, source, destination, trip, remaining int }

type order struct{ source, destination, ships int }

// distance returns the turns that a fleet takes between two planets.
func distance(a, b planet) int {
	dx, dy := a.x-b.x, a.y-b.y
	return int(math.Ceil(math.Sqrt(float64(dx*dx) + float64(dy*dy))))
}

// shipsNeeded returns the ships that take a target, if nobody else lands first.
func shipsNeeded(source, target planet) int {
	if target.owner == enemy {
		return target.ships + target.growth*distance(source, target) + 1
	}
	return target.ships + 1
}

// appeal returns a target's growth for its cost in ships and time.
func appeal(source, target planet) float64 {
	return float64(target.growth) / float64(shipsNeeded(source, target)+5*distance(source, target))
}

// chooseOrders has each of our planets attack the best target that it can afford.
func chooseOrders(planets []planet, fleets []fleet) (orders []order) {
	claimed := make([]bool, len(planets))
	for _, f := range fleets {
		if f.owner == me {
			claimed[f.destination] = true
		}
	}
	for from, source := range planets {
		if source.owner != me {
			continue
		}
		best := -1
		for to, target := range planets {
			open := target.owner != me && !claimed[to] && shipsNeeded(source, target) <= source.ships-reserve
			if open && (best < 0 || appeal(source, target) > appeal(source, planets[best])) {
				best = to
			}
		}
		if best >= 0 {
			claimed[best] = true
			orders = append(orders, order{from, best, shipsNeeded(source, planets[best])})
		}
	}
	return orders
}

func main() {
	var planets []planet
	var fleets []fleet
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var err error
		switch kind, fields, _ := strings.Cut(lines.Text(), " "); kind {
		case "P":
			var p planet
			_, err = fmt.Sscan(fields, &p.x, &p.y, &p.owner, &p.ships, &p.growth)
			planets = append(planets, p)
		case "F":
			var f fleet
			_, err = fmt.Sscan(fields, &f.owner, &f.ships, &f.source, &f.destination, &f.trip, &f.remaining)
			fleets = append(fleets, f)
		case "go":
			for _, o := range chooseOrders(planets, fleets) {
				fmt.Println(o.source, o.destination, o.ships)
			}
			fmt.Println("go")
			planets, fleets = nil, nil
		}
		if err != nil {
			log.Fatalf("reading %q: %v", lines.Text(), err)
		}
	}
}

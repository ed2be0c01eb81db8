package main

import (
	"fmt"
	"io"

	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A result is what --json prints.
type result struct {
	replay.Result
	Think   [][2]int64              `json:"think_us,omitempty"`
	Numbers [][2]map[string]float64 `json:"numbers,omitempty"`
}

// resultOf gives each turn's think times only beside a bot's named numbers, so that other games
// print the same whenever they are played.
func resultOf(r *replay.Replay) result {
	full, hasNumbers := result{Result: r.Result}, false
	for i := range r.Turns {
		think, numbers := r.Turns[i].Think, r.Numbers(i+1)
		full.Think = append(full.Think, [2]int64{think[0].Microseconds(), think[1].Microseconds()})
		full.Numbers = append(full.Numbers, numbers)
		hasNumbers = hasNumbers || len(numbers[0])+len(numbers[1]) > 0
	}
	if !hasNumbers {
		return result{Result: r.Result}
	}
	return full
}

func warnOfNotes(w io.Writer, r *replay.Replay) {
	for seat, name := range r.Result.Bots {
		if bad := say.BadNotes(r, seat); bad != "" {
			fmt.Fprintf(w, "warning: %s (player %d) %s\n", text.Line(name), seat+1, bad)
		}
	}
}

// Tables prints the rows of a table in docs/figures.md, which takes minutes.
//
//	tables savings|leagues
package main

import (
	"fmt"
	"os"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/planetwars/planetwars/tournament/league/internal/simulation"
)

func main() {
	switch strings.Join(os.Args[1:], " ") {
	case "savings":
		printSavings()
	case "leagues":
		printLeagues()
	default:
		fmt.Fprintln(os.Stderr, "usage: tables savings|leagues")
		os.Exit(2)
	}
}

// A sample holds one measure from each trial.
type sample []float64

func (s sample) mean() float64 { return stat.Mean(s, nil) }

// String gives the mean and its standard error.
func (s sample) String() string {
	return fmt.Sprintf("%.1f ± %.1f", s.mean(), stat.StdErr(stat.StdDev(s, nil), float64(len(s))))
}

// A tally collects the coverage of many trials. Bot 0 is the anchor.
type tally struct{ fromMean, fromAnchor sample }

func (c *tally) add(w *simulation.World, bots []int) {
	c.fromMean = append(c.fromMean, w.Coverage(bots, bots))
	c.fromAnchor = append(c.fromAnchor, w.Coverage(bots, []int{0}))
}

func (c tally) String() string { return fmt.Sprintf("%v | %v", c.fromMean, c.fromAnchor) }

// Package report prints a tournament's results for people and for programs.
package report

import (
	"io"
	"math"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// Formats lists what [Write] can print.
var Formats = []string{"table", "markdown", "csv", "json"}

// Options say how to print results.
type Options struct {
	Format string
	ByMap  bool // add a win table for each map
	Width  int  // of the terminal; 0 means that lines may be long
}

// Write prints the results. They do not depend on timing, unless a bot was late.
func Write(w io.Writer, r *tournament.Results, o Options) error {
	switch o.Format {
	case "csv":
		return writeCSV(w, r, o.ByMap)
	case "json":
		return writeJSON(w, r, o.ByMap)
	}
	return writeTables(w, r, o)
}

// faultKinds are the columns of faults, in order.
var faultKinds = []struct {
	kind   replay.FaultKind
	column string
}{
	{replay.Timeout, "timeouts"}, {replay.Crash, "crashes"}, {replay.IllegalOrder, "illegal_orders"},
	{replay.BadOutput, "bad_output"}, {replay.MemoryLimit, "memory_limit"},
}

// whole rounds a rating, which is never worth more digits.
func whole(elo float64) int { return int(math.Round(elo)) }

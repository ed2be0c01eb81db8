// Sidebyside times playgame and other engines on the same game, in one run.
//
//	sidebyside [-rounds N] MAP BOT PEER...
//
// Each PEER is a command line that takes PlayGame.jar's six arguments. The
// engines take turns, so that a change in the machine's speed affects all alike.
// playgame and planetwars are taken from PATH.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
)

// A contender plays some games with one command.
type contender struct {
	name    string
	command func(round int) []string
	games   int
	times   []time.Duration // Each is that of a game in one run.
}

func main() {
	rounds := flag.Int("rounds", 21, "times to run each engine")
	if flag.Parse(); flag.NArg() < 2 || *rounds < 1 {
		fmt.Fprintln(os.Stderr, "usage: sidebyside [-rounds N] MAP BOT PEER...")
		os.Exit(2)
	}
	if err := run(*rounds, flag.Arg(0), flag.Arg(1), flag.Args()[2:]); err != nil {
		fmt.Fprintln(os.Stderr, "sidebyside:", err)
		os.Exit(2)
	}
}

func run(rounds int, mapFile, bot string, peers []string) (err error) {
	scratch, err := os.MkdirTemp("", "sidebyside-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()

	var field []*contender
	for _, engine := range append([]string{"playgame"}, peers...) {
		words := append(strings.Fields(engine), mapFile, "1000", "200", filepath.Join(scratch, "log"), bot, bot)
		field = append(field, &contender{name: engine, games: 1, command: func(int) []string { return words }})
	}
	const pairs = 250 // With so many, getting the bots ready counts for little.
	for _, replays := range []string{"all", "none"} {
		field = append(field, &contender{name: "planetwars tournament --replays " + replays, games: 2 * pairs, command: func(round int) []string {
			return []string{
				"planetwars", "tournament", "--replays", replays, "--maps", mapFile, "--rounds", strconv.Itoa(pairs), "--jobs", "1",
				"--out", filepath.Join(scratch, replays+strconv.Itoa(round)), "a=" + bot, "b=" + bot,
			}
		}})
	}
	for round := range rounds {
		for _, c := range field {
			if err := c.play(round); err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
		}
	}

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "ms a game\tagainst playgame\t")
	for _, c := range field {
		fmt.Fprintf(table, "%.2f\t%.2f×\t  %s\n", 1000*c.median(), c.median()/field[0].median(), c.name)
	}
	return table.Flush()
}

// play runs the command, with its output going to the null device. A quick
// command is run several times, so that each round finds the caches warm.
func (c *contender) play(round int) error {
	const leastTime = 100 * time.Millisecond
	for spent := time.Duration(0); spent == 0 || spent < leastTime && c.games == 1; {
		words, began := c.command(round), time.Now()
		if err := exec.Command(words[0], words[1:]...).Run(); err != nil {
			return err
		}
		elapsed := time.Since(began)
		spent, c.times = spent+elapsed, append(c.times, elapsed/time.Duration(c.games))
	}
	return nil
}

func (c *contender) median() float64 {
	return slices.Sorted(slices.Values(c.times))[len(c.times)/2].Seconds()
}

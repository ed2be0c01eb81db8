// Package headstart plays a bundled bot before most of the program is initialised, if the
// process was started to be one. That happens twice a game, and a bot needs none of the
// libraries for Parquet, NATS or the web.
//
// Go initialises next the first package, by import path, whose imports are all ready. So this
// one must import only what is ready early. TestABundledBotStartsBeforeTheLibraries checks that.
package headstart

import (
	"context"
	"fmt"
	"os"

	"github.com/planetwars/planetwars/bots"
)

// init leaves to main any command line that is not plainly a bot's, and any that is wrong.
func init() {
	if len(os.Args) < 3 || os.Args[1] != "--serve-bundled-bot" && os.Args[1] != "bot" {
		return
	}
	spec, err := bots.Parse(os.Args[2], os.Args[3:]...)
	if err != nil {
		return
	}
	if err := spec.Serve(context.Background(), os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "planetwars:", err)
		os.Exit(2)
	}
	os.Exit(0)
}

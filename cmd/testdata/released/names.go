// Package released uses the Go names that the last release's manual shows outside its examples.
// CI fails if it no longer compiles.
package released

import (
	"context"
	"io"

	"github.com/planetwars/planetwars/bots/search"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/engine/forecast"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/program"
)

var (
	_ func(...string) (*program.Source, error)                                             = program.Find
	_ func(context.Context, string, int64) (*program.Source, error)                        = program.FindSubmission
	_ func(context.Context, string, io.Writer) error                                       = program.Pack
	_ func(*program.Workspace, context.Context, *program.Source) (*program.Program, error) = (*program.Workspace).Prepare
	_ func(string, *program.Program) tournament.Bot                                        = tournament.FromProgram
	_ func(context.Context, engine.Bot, io.Reader, io.Writer) error                        = protocol.Serve
	_ tournament.Executor                                                                  = tournament.Local{}

	_ = []any{
		engine.RulesVersion, enginetest.RandomOrders, enginetest.RandomState, process.Exchange, program.Revision{},
		(*forecast.Forecast).Reset, (*forecast.Forecast).Value, (*forecast.Forecast).ValueAfter,
		search.Game[int, int].Agents, search.Game[int, int].Moves, search.Game[int, int].Apply, search.Searcher[int, int]{}.MaxNodes,
	}
)

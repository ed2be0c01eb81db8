// Package app holds what the two commands share: how they start and end, and the
// flags of a game. Beside the commands, it alone knows the command-line library.
package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

// A Status is an error that only sets the exit status: the command has already
// said what there is to say.
type Status int

func (s Status) Error() string { return "exit status " + strconv.Itoa(int(s)) }

// Failed is the exit status for bad input and every other error.
const Failed Status = 2

// signalled is the status that a shell gives to a process killed by a signal.
func signalled(s syscall.Signal) Status { return Status(128 + int(s)) }

// Run runs a command line and returns its exit status. A signal cancels the
// action's context, so that it can stop its bots; a second one ends the process.
func Run(a *cli.App, args []string) int {
	a.Version, a.HideHelpCommand = version(), len(a.Commands) == 0
	a.DisableSliceFlagSeparator = true
	a.ExitErrHandler = func(*cli.Context, error) {} // The default calls os.Exit.
	a.Setup()
	if len(args) > 1 && strings.HasPrefix(args[1], completeFlag) {
		if writeCompletion(a.Writer, a, args[2:], strings.TrimPrefix(args[1], completeFlag)) != nil {
			return int(Failed)
		}
		return 0
	}

	ctx, stop := watchSignals()
	defer stop()
	args, err := flagsFirst(a, args)
	if err == nil {
		err = a.RunContext(ctx, args)
	}
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[Status](context.Cause(ctx)); ok {
		fmt.Fprintf(a.ErrWriter, "%s: interrupted\n", a.Name)
		return int(status)
	}
	if status, ok := errors.AsType[Status](err); ok {
		return int(status)
	}
	if errors.Is(err, syscall.EPIPE) { // The reader has seen enough.
		return int(signalled(syscall.SIGPIPE))
	}
	fmt.Fprintf(a.ErrWriter, "%s: %s\n", a.Name, text.Block(err.Error()))
	return int(Failed)
}

var stopSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}

func watchSignals() (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(context.Background())
	// Catching SIGPIPE turns a closed stdout from sudden death into an error.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signals := make(chan os.Signal, 1)
	for _, s := range stopSignals {
		if s != syscall.SIGHUP || !signal.Ignored(s) { // A command under nohup goes on.
			signal.Notify(signals, s)
		}
	}
	go func() {
		select {
		case s := <-signals:
			number, _ := s.(syscall.Signal)
			cancel(signalled(number))
			signal.Stop(signals)
		case <-ctx.Done():
		}
	}()
	return ctx, func() { cancel(nil) }
}

// DieOnSignals restores the default handling of signals, for a command that has
// nothing to clean up and may be blocked reading its input.
func DieOnSignals() { signal.Reset(stopSignals...) }

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// UsageError returns an error that ends by saying how the command is used.
func UsageError(c *cli.Context, format string, args ...any) error {
	usage := c.Command.UsageText
	if usage == "" {
		usage = c.Command.HelpName + " [flags] " + c.Command.ArgsUsage
	}
	return fmt.Errorf("%s\nusage:\n%sRun %q for more", fmt.Sprintf(format, args...), text.Indent(usage, "  "), c.Command.HelpName+" --help")
}

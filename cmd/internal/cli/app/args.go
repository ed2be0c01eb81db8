package app

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

// flagsFirst moves a command's flags in front of its arguments, because
// urfave/cli stops reading flags at the first argument. On the way it refuses
// unknown commands and flags, with a suggestion.
func flagsFirst(a *cli.App, args []string) ([]string, error) {
	quiet := func(_ *cli.Context, err error, _ bool) error { return err } // No page of help follows the cause.
	a.OnUsageError = quiet
	flags, commands, depth := a.Flags, a.Commands, 1
	for ; len(commands) > 0 && depth < len(args) && !isFlag(args[depth]); depth++ {
		command, err := findCommand(commands, args[depth])
		if err != nil {
			return nil, err
		}
		if command.SkipFlagParsing || command.Name == "help" {
			return args, nil
		}
		command.OnUsageError, command.HideHelpCommand = quiet, true
		flags, commands = append(slices.Clip(command.Flags), cli.HelpFlag), command.Subcommands
	}

	sorted, positional := slices.Clone(args[:depth]), []string{"--"}
	for i := depth; i < len(args); i++ {
		arg := args[i]
		if arg == "--" {
			positional = append(positional, args[i+1:]...)
			break
		}
		if !isFlag(arg) {
			positional = append(positional, arg)
			continue
		}
		name, _, hasValue := strings.Cut(arg, "=")
		flag, err := findFlag(flags, name)
		if err != nil {
			return nil, err
		}
		if flag == cli.HelpFlag {
			return append(sorted[:depth], arg), nil
		}
		sorted = append(sorted, arg)
		if _, isBool := flag.(*cli.BoolFlag); !isBool && !hasValue {
			if i++; i == len(args) {
				return nil, fmt.Errorf("%s needs a value", arg)
			}
			sorted = append(sorted, args[i])
		}
	}
	return append(sorted, positional...), nil
}

// isFlag is false for "-" and for negative numbers.
func isFlag(arg string) bool {
	return len(arg) > 1 && arg[0] == '-' && (arg[1] < '0' || arg[1] > '9')
}

func findCommand(commands []*cli.Command, name string) (*cli.Command, error) {
	var names []string
	for _, c := range commands {
		if c.HasName(name) {
			return c, nil
		}
		names = append(names, c.Name)
	}
	hint := text.Suggest(name, names)
	if hint == "" {
		hint = "; the commands are " + strings.Join(names, ", ")
	}
	return nil, fmt.Errorf("unknown command %q%s", name, hint)
}

func findFlag(flags []cli.Flag, arg string) (cli.Flag, error) {
	var names []string
	for _, f := range flags {
		if slices.Contains(f.Names(), strings.TrimLeft(arg, "-")) {
			return f, nil
		}
		names = append(names, "--"+f.Names()[0])
	}
	hint := text.Suggest(arg, names)
	if hint == "" {
		hint = ` (a bot's own flags go inside its argument: "max2 --dist-factor 20")`
	}
	return nil, fmt.Errorf("unknown flag %s%s", arg, hint)
}

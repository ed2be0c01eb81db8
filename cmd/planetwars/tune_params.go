package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/maps/textfile"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/tune"
)

const tuningCategory = "Tuning:"

func paramFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{Category: tuningCategory, Name: "param", Usage: "a parameter, as `NAME=START:MIN:MAX`; an integer if it has no decimal point"},
		&cli.StringSliceFlag{Category: tuningCategory, Name: "params", Usage: "read parameters from `FILE`, one a line"},
	}
}

// readParams returns those of the [paramFlags], and their starting values.
func readParams(c *cli.Context) (params []tune.Param, start referee.Params, err error) {
	for _, path := range c.StringSlice("params") {
		listed, err := app.Interruptible(c.Context, func() ([]tune.Param, error) { return readParamFile(path) })
		if err != nil {
			return nil, nil, err
		}
		params = append(params, listed...)
	}
	for _, spec := range c.StringSlice("param") {
		p, err := tune.ParseParam(spec)
		if err != nil {
			return nil, nil, fmt.Errorf("--param %q: %w", spec, err)
		}
		params = append(params, p)
	}
	start, err = tune.StartOf(params)
	return params, start, err
}

func readParamFile(path string) (params []tune.Param, err error) {
	const maxSize = 1 << 20
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("--params: %w", botarg.WithSuggestion(err))
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if err != nil {
		return nil, fmt.Errorf("--params: %w", err)
	}
	if len(data) > maxSize {
		return nil, fmt.Errorf("%s is over the limit of 1 MiB for a list of parameters", path)
	}
	lines := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(textfile.Decode(data))
	for i, line := range strings.Split(lines, "\n") {
		spec, _, _ := strings.Cut(line, "#")
		if strings.TrimSpace(spec) == "" {
			continue
		}
		p, err := tune.ParseParam(spec)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
		params = append(params, p)
	}
	if params == nil {
		return nil, fmt.Errorf("%s lists no parameter; write NAME=START:MIN:MAX on each line", path)
	}
	return params, nil
}

// checkPlaceholders refuses a {NAME} that the bot would be given as it is, and might take for 0.
func checkPlaceholders(arg string, params []tune.Param) error {
	var names []string
	for _, p := range params {
		names = append(names, p.Name)
	}
	for _, name := range botarg.Placeholders(arg) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("bot %q has {%s}, but no parameter is named so%s", arg, name, text.Suggest(name, names))
		}
	}
	return nil
}

// checkBundledGetsAll refuses a parameter that could not reach a bundled bot.
func checkBundledGetsAll(bot field.Entrant, params []tune.Param) error {
	if bot.Program != nil {
		return nil
	}
	placeholders := botarg.Placeholders(bot.Arg)
	for _, p := range params {
		if !slices.Contains(placeholders, p.Name) {
			return fmt.Errorf(`a bundled bot takes values only as flags, and %q has no {%s}; "planetwars bots" lists the flags`, bot.Arg, p.Name)
		}
	}
	return nil
}

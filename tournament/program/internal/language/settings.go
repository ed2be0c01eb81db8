package language

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// SettingsFile takes the place of a recipe for the bot in whose folder it lies.
const SettingsFile = "planetwars.toml"

// Settings are the contents of a [SettingsFile].
type Settings struct {
	Build string `toml:"build"` // for the shell; optional
	Run   string `toml:"run"`   // a command line, or a source file with its arguments
}

// ParseSettings reads a [SettingsFile].
func ParseSettings(data []byte) (s Settings, err error) {
	const example = `a line reads: run = "./bot --fast"`
	decoded := transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop))
	err = toml.NewDecoder(decoded).DisallowUnknownFields().Decode(&s)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return s, fmt.Errorf("%s:%d: there is no setting %q, only build and run", SettingsFile, line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		return s, fmt.Errorf("%s:%d: %s; %s", SettingsFile, line, strings.TrimPrefix(syntax.Error(), "toml: "), example)
	}
	if err != nil {
		return s, fmt.Errorf("%s: %w", SettingsFile, err)
	}
	if strings.TrimSpace(s.Run) == "" {
		return s, fmt.Errorf("%s does not say what to run; %s", SettingsFile, example)
	}
	return s, nil
}

// ShellBuild returns the build that a [Settings.Build] asks for.
func ShellBuild(ctx context.Context, tools tool.Finder, line string) (Build, error) {
	shell := []string{"sh", "-ec"}
	if runtime.GOOS == "windows" {
		shell = []string{"cmd", "/C"}
	}
	program, err := tools.Find(ctx, shell[0])
	build := Build{Command: []string{program, shell[1], line}, InTree: true, OpenEnded: true, Run: []string{}}
	for word := range strings.FieldsSeq(line) {
		if found, err := tools.Find(ctx, word); err == nil && tool.OnPath(tools.Look(word)) {
			build.Tools = append(build.Tools, found)
		}
	}
	build.Tools = append(tools.Common(ctx), build.Tools...)
	return build, err
}

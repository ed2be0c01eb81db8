package language

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"

	"github.com/planetwars/planetwars/maps/textfile"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// SettingsFile says what the bot in whose folder it lies is made of, and how it starts.
const SettingsFile = "planetwars.toml"

// Settings are the contents of a [SettingsFile].
type Settings struct {
	Build string `toml:"build"` // It is for the shell, and optional.
	Run   string `toml:"run"`   // It is a command line, or a source file with its arguments. Without Build it is optional.

	// These are paths from the folder, with slashes. The last two may be patterns.
	Include []string `toml:"include"`
	Exclude []string `toml:"exclude"`
	State   []string `toml:"state"`

	KeepAlive bool `toml:"keep_alive"` // The bot answers "newgame".
}

// ParseSettings reads a [SettingsFile].
func ParseSettings(data []byte) (s Settings, err error) {
	const example = `lines read: run = "./bot --fast", include = ["../common"] and keep_alive = true`
	err = toml.NewDecoder(strings.NewReader(textfile.Decode(data))).DisallowUnknownFields().Decode(&s)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return s, fmt.Errorf("%s:%d: there is no setting %q, only run, build, include, exclude, state and keep_alive", SettingsFile, line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		cause, _, _ := strings.Cut(strings.TrimPrefix(syntax.Error(), "toml: "), " into struct field")
		return s, fmt.Errorf("%s:%d: %s; %s", SettingsFile, line, cause, example)
	}
	if err != nil {
		return s, fmt.Errorf("%s: %w", SettingsFile, err)
	}
	if s.Run = strings.TrimSpace(s.Run); s.Run == "" && s.Build != "" {
		return s, fmt.Errorf("%s does not say what to run; %s", SettingsFile, example)
	}
	return s, s.cleanPaths()
}

func (s Settings) cleanPaths() error {
	for _, list := range [][]string{s.Include, s.Exclude, s.State} {
		for i, name := range list {
			if strings.TrimSpace(name) == "" || strings.ContainsFunc(name, unicode.IsControl) {
				return fmt.Errorf("%s: %q is no path; write one with slashes, as in \"../common/lib.py\"", SettingsFile, name)
			}
			list[i] = path.Clean(strings.ReplaceAll(name, `\`, "/"))
		}
	}
	for _, pattern := range slices.Concat(s.Exclude, s.State) {
		if _, err := path.Match(pattern, ""); err != nil || pattern == "." || path.IsAbs(pattern) {
			return fmt.Errorf("%s: %q is not a path or a pattern from the bot's folder, such as \"logs\" or \"*.log\"", SettingsFile, pattern)
		}
	}
	for _, pattern := range s.State {
		if !filepath.IsLocal(pattern) {
			return fmt.Errorf("%s: state: %q is outside the bot's folder", SettingsFile, pattern)
		}
	}
	return nil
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

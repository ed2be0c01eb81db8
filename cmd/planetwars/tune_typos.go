package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/botarg"
	"github.com/planetwars/planetwars/cmd/internal/field"
	"github.com/planetwars/planetwars/tournament/tune"
)

// suspectTypos returns a warning for each parameter that neither the bot's argument nor its
// files mention, if they mention others. The games would show only that it matters little.
func suspectTypos(bot field.Entrant, params []tune.Param) (warnings []string) {
	unseen := map[string]*regexp.Regexp{}
	for _, p := range params {
		if !slices.Contains(botarg.Placeholders(bot.Arg), p.Name) {
			unseen[p.Name] = regexp.MustCompile(`(?i)(\b|PARAM_)` + p.Name + `\b`)
		}
	}
	sawAll := eachSmallFile(bot.Path, func(content []byte) {
		for name, mention := range unseen {
			if mention.Match(content) {
				delete(unseen, name)
			}
		}
	})
	if !sawAll || len(unseen) == len(params) {
		return nil
	}
	for _, p := range params {
		if unseen[p.Name] != nil {
			warnings = append(warnings, fmt.Sprintf("%s does not mention the parameter %s; is it misspelt?", bot.Name, p.Name))
		}
	}
	return warnings
}

// eachSmallFile reads a file, or those in a folder that are not hidden. It returns false if
// it could not read them all quickly.
func eachSmallFile(root string, use func(content []byte)) bool {
	budget := int64(256 << 10)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !entry.Type().IsRegular():
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		budget -= max(info.Size(), 1<<10)
		if budget < 0 {
			return fs.SkipAll
		}
		content, err := os.ReadFile(path)
		use(content)
		return err
	})
	return err == nil && budget >= 0
}

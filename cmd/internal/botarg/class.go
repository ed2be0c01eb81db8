package botarg

import (
	"fmt"
	"os"
	"path/filepath"
)

// A Submission is one subfolder of a class: a bot, or why it is none.
type Submission struct {
	Name string
	Bot  *Bot
	Err  error
}

// Class returns a submission for each subfolder of dir, in order of name. If
// run is not empty it is the command line that starts each one, as for [InFolder].
func Class(dir, run string) ([]Submission, error) {
	var template []string
	if run != "" {
		var err error
		if template, err = splitWords(run); err != nil {
			return nil, fmt.Errorf("--run %q: %w", run, err)
		}
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var class []Submission
	for _, e := range entries {
		path := filepath.Join(dir, e.Name())
		if info, err := os.Stat(path); err != nil || !info.IsDir() || isScratchFolder(e.Name()) || isTournamentFolder(path) {
			continue
		}
		s := Submission{Name: e.Name()}
		if template != nil {
			s.Bot, s.Err = InFolder(path, template, s.Name)
		} else if s.Bot, s.Err = fromFolder(path, nil); s.Err == nil {
			s.Bot.Arg = path
		}
		if s.Err == nil {
			s.Bot.named = true
		}
		class = append(class, s)
	}
	if len(class) == 0 {
		return nil, fmt.Errorf("%s has no subfolders; each bot needs one of its own", dir)
	}
	return class, nil
}

package botarg

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/entry/revision"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/program"
)

// A dated is a command in which one word had @REV after it.
type dated struct {
	words []string // They are without the @REV.
	index int      // This word had it.
	rev   string
}

func (d dated) path() string { return d.words[d.index] }

func (d dated) find(ctx context.Context) (*revision.Commit, error) {
	rev := d.rev
	if strings.HasPrefix(rev, "{") { // In BOT@{1}, one @ does for both.
		rev = "@" + rev
	}
	return revision.Find(ctx, d.path(), rev)
}

// locate returns the commit, and the bot's path in it. Without a commit or an error, the
// @ is the command's own.
func (d dated) locate(ctx context.Context) (*revision.Commit, string, error) {
	commit, err := d.find(ctx)
	if err != nil {
		return nil, "", d.explain(err, false)
	}
	path, err := commit.Locate(ctx, d.path())
	if err != nil {
		return nil, "", d.explain(err, true)
	}
	return commit, path, nil
}

// resolveRevision returns nil unless the argument has an @REV. The bot's Arg names the
// commit by its hash.
func resolveRevision(arg string) (*Bot, error) {
	ctx := context.Background() // Git answers these questions at once.
	d, found := parseDated(arg)
	if !found {
		return nil, nil
	}
	commit, path, err := d.locate(ctx)
	if commit == nil {
		return nil, err
	}
	past := program.Revision{Top: commit.Top, ID: commit.Short, Write: commit.Write}
	source := past.Find(d.words, d.index, path)
	return &Bot{
		Name:    source.Name() + "@" + d.rev,
		Arg:     d.pin(arg, commit.Short),
		Source:  source,
		Commit:  commit,
		details: slices.Delete(slices.Clone(d.words), d.index, d.index+1),
	}, nil
}

// Locate reads PATH@REV, with no arguments, and returns the commit and the path in it.
// The commit is nil for any other argument.
func Locate(ctx context.Context, arg string) (_ *revision.Commit, path string, _ error) {
	path, rev, found := cutRevision(arg)
	if !found {
		return nil, "", nil
	}
	return dated{[]string{path}, 0, rev}.locate(ctx)
}

// explain returns the error for a bot that git did not find, or nil if the @ may be
// the command's own.
func (d dated) explain(err error, foundCommit bool) error {
	_, isBundled := bundledName(d.path())
	switch {
	case exists(d.path()), foundCommit && d.isFirst() && !isBundled:
		return err
	case !d.isFirst():
		return nil
	case isBundled:
		return fmt.Errorf("%s is a bundled bot, which is part of this program and has no revisions", d.path())
	}
	return fmt.Errorf("%w\nNor is it a bot at a git revision: %w", notFound(d.path()+"@"+d.rev), err)
}

func (d dated) isFirst() bool {
	_, command := program.CutEnv(d.words)
	return d.index == len(d.words)-len(command)
}

// pin returns the argument with a hash in place of its revision.
func (d dated) pin(arg, hash string) string {
	word, pinned := d.path()+"@"+d.rev, d.path()+"@"+hash
	if strings.Count(arg, word) == 1 {
		return strings.Replace(arg, word, pinned, 1)
	}
	words := slices.Clone(d.words)
	words[d.index] = pinned
	return text.BotArgument(words...)
}

// parseDated looks for @REV on the word that names a bot's code.
func parseDated(arg string) (_ dated, found bool) {
	if path, rev, found := cutRevision(arg); found && exists(path) && isOneWord(rev) {
		return dated{[]string{path}, 0, rev}, true
	}
	words, err := splitLine(arg)
	if err != nil {
		return dated{}, false
	}
	for i, word := range words {
		path, rev, found := cutRevision(word)
		if !found {
			continue
		}
		d := dated{slices.Clone(words), i, rev}
		d.words[i] = path
		if _, err := exec.LookPath(word); d.isFirst() && err != nil || d.isProgramsCode() {
			return d, true
		}
	}
	return dated{}, false
}

// isOneWord is true for "HEAD" and "main@{2 days ago}", but not for "HEAD --fast".
func isOneWord(rev string) bool {
	return !strings.ContainsAny(regexp.MustCompile(`\{[^{}]*\}`).ReplaceAllString(rev, ""), " \t\n")
}

// isProgramsCode reports whether the word is what the command's program is to run: its
// script or, if it has none, a folder that is written as a path.
func (d dated) isProgramsCode() bool {
	_, command := program.CutEnv(d.words)
	if _, isBundled := bundledName(command[0]); isBundled || d.index <= len(d.words)-len(command) {
		return false
	}
	source, err := program.Find(d.words...)
	if missing, ok := errors.AsType[*fs.PathError](err); ok {
		return missing.Path == d.path()
	} else if err != nil {
		return false
	}
	if path, _ := filepath.Abs(d.path()); source.Path() == path {
		return true
	}
	installed, _ := exec.LookPath(command[0])
	hasScript := source.Path() != "" && source.Path() != installed
	isPath := d.path() == "." || strings.ContainsRune(filepath.ToSlash(d.path()), '/')
	return !hasScript && isPath && exists(d.path())
}

// cutRevision splits a word that is no file's name. Both a path and a revision may
// hold an @, so the path is the longest that exists, or else the shortest in a folder
// that does.
func cutRevision(word string) (path, rev string, found bool) {
	if exists(word) {
		return "", "", false
	}
	at := 0
	for i := len(word) - 1; i > 0; i-- {
		if word[i] == '@' {
			at = i
		}
		endsPath := at == i || at > 0 && os.IsPathSeparator(word[i])
		if endsPath && exists(word[:i]) {
			break
		}
	}
	if at == 0 {
		return "", "", false
	}
	return word[:at], word[at+1:], true
}

// hasRevisionWithEquals is true for an argument such as "mybot@depth=3", if there is such
// a branch, and false for "mybot@old=other".
func hasRevisionWithEquals(arg string) bool {
	d, found := parseDated(arg)
	if !found || d.index > 0 || strings.Contains(d.path(), "=") || !strings.Contains(d.rev, "=") {
		return false
	}
	_, err := d.find(context.Background())
	return err == nil
}

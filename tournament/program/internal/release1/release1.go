// Package release1 computes the digest that the first release gave a bot, so that
// its tournament folders can be resumed. That release guessed a bot's files from
// their names and imports. The guesses must stay exactly as they are, and nothing
// else may use them.
package release1

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os/exec"
	"path/filepath"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
)

// Prefix starts every digest.
const Prefix = "sha256:"

// A Bot is a bot as the command line gave it.
type Bot struct {
	Words     []string
	Template  []string // if not nil, the command that starts the folder Words[0]
	Sandboxed bool
	Skip      map[string]bool // files to leave out, by path without links
}

// Identify returns the bot's digest, and the file that was chosen to play, if one was.
func (b Bot) Identify(ctx context.Context) (digest, main string, err error) {
	parts, main, err := b.parts(ctx)
	if err != nil {
		return "", "", err
	}
	hash := sha256.New()
	for _, p := range parts {
		if p.files != nil {
			if p.word, err = p.files.digest(b.Skip); err != nil {
				return "", "", err
			}
		}
		fmt.Fprintf(hash, "%q\n", p.word)
	}
	return fmt.Sprintf("%s%x", Prefix, hash.Sum(nil)), main, nil
}

func (b Bot) parts(ctx context.Context) (parts []part, main string, err error) {
	path, args := paths.Absolute(b.Words[0], ""), b.Words[1:]
	program, lookErr := exec.LookPath(b.Words[0])
	p := &project{language: languageOf(path), main: filepath.Base(path)}
	switch {
	case b.Template != nil:
		parts, err = folderParts(path, b.Template)
		return parts, "", err
	case paths.IsDir(path) && (lookErr != nil || len(args) == 0):
		if err := p.findInFolder(path); err != nil {
			return nil, "", err
		}
	case paths.IsFile(path) && p.language != nil:
		if p.sources, err = withCompanions(path); err != nil {
			return nil, "", err
		}
		if p.language.name == "Go" {
			p.addGoSiblings()
		}
	case paths.IsFile(path):
		parts, err = commandParts(append([]string{path}, args...), path)
		return parts, "", err
	default:
		parts, err = commandParts(b.Words, paths.Absolute(program, ""))
		return parts, "", err
	}

	main = filepath.Join(p.sources.root, p.main)
	if p.language == nil {
		parts, err = folderParts(p.sources.root, append([]string{local(p.main)}, args...))
		return parts, main, err
	}
	imports := ""
	if p.language.name == "Go" && !b.Sandboxed {
		imports = p.goImports(ctx)
	}
	parts = []part{{files: &p.sources}, {word: p.language.name}, {word: imports}}
	for _, arg := range args {
		found, err := wordParts(arg)
		if err != nil {
			return nil, "", err
		}
		parts = append(parts, found...)
	}
	return parts, main, nil
}

func everything(string) bool { return true }

func (p *project) findInFolder(dir string) (err error) {
	p.folder = true
	if p.sources, err = walkFolder(unwrap(dir), everything); err != nil {
		return err
	}
	p.main, err = p.findMain()
	p.language = languageOf(p.main)
	return err
}

// folderParts is for a command that runs in a folder, all of which is the bot's.
func folderParts(dir string, template []string) ([]part, error) {
	files, err := walkFolder(dir, everything)
	parts := []part{{files: &files}}
	for i, word := range template {
		found := []part{{word: word}}
		if err == nil && i > 0 && filepath.IsAbs(word) { // a file that all the bots share
			found, err = wordParts(word)
		}
		parts = append(parts, found...)
	}
	return parts, err
}

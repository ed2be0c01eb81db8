package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"math"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/coach/thought"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/engine/note"
)

const treeDescription = `FILE, or stdin, holds one note as JSON, or else what a program wrote, of which the
lines that begin "@note " count. So a search of any game is shown as ask --explain
shows a bot's.

Example:
   python3 tictactoe.py 2>&1 | planetwars tree --view`

func treeCommand() *cli.Command {
	return &cli.Command{
		Name:        "tree",
		Usage:       "show a search tree of any game",
		ArgsUsage:   "[FILE]",
		Description: treeDescription,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "json", DisableDefaultText: true, Usage: "print it as one JSON object"},
			&cli.BoolFlag{Name: "view", DisableDefaultText: true, Usage: "walk it in the browser"},
			outputFlag("write that page to `FILE`"),
		},
		Action: runTree,
	}
}

func runTree(c *cli.Context) error {
	if c.NArg() > 1 {
		return app.UsageError(c, "name one file, or none for stdin")
	}
	name := cmp.Or(c.Args().First(), "-")
	page, err := checkPageOutput(c, output.Thought, name)
	if err != nil {
		return err
	}
	var t thought.Thought
	if err := readInput(c, name, func(r io.Reader) (err error) { t, err = readTree(r); return err }); err != nil {
		return err
	}
	if err := printAnalysis(c, t, strings.TrimPrefix(t.String(), "\n")); err != nil {
		return err
	}
	return page.show(viewer.Thought{Title: "A search", Content: t}.Write)
}

func readTree(r io.Reader) (thought.Thought, error) {
	written, err := io.ReadAll(r)
	if err != nil {
		return thought.Thought{}, err
	}
	notes := thought.NotesIn(string(written))
	whole := bytes.TrimSpace(bytes.TrimPrefix(written, []byte(note.Prefix)))
	if json.Valid(whole) || notes == "" && bytes.HasPrefix(whole, []byte("{")) {
		notes = strings.ReplaceAll(string(whole), "\n", " ")
	}
	t := thought.Read(notes, math.MaxInt, nil)
	switch {
	case t.Tree != nil:
		return t, nil
	case t.Problems != nil:
		return t, errors.New("it has no sound tree: " + t.Problems[0])
	}
	return t, errors.New(`no line holds a tree, as in @note {"tree": {"label": "now", "kind": "max", …}}`)
}

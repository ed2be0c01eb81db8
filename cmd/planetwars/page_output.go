package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
)

// A pageOutput is what --view and -o ask of a command that also prints an answer.
type pageOutput struct {
	c    *cli.Context
	file *output.Target // It is nil without -o.
}

// checkPageOutput refuses an -o that cannot take a kind of page, or that is one of the inputs.
func checkPageOutput(c *cli.Context, kind output.Kind, inputs ...string) (p pageOutput, err error) {
	p.c = c
	if !c.IsSet("out") {
		return p, nil
	}
	path := c.String("out")
	if !viewer.IsPage(path) {
		return p, fmt.Errorf("-o %q: it writes a page, so the name must end in .html; for data, redirect --json", path)
	}
	p.file, err = output.Check(path, kind, inputs...)
	return p, err
}

func (p pageOutput) isWanted() bool { return p.file != nil || p.c.Bool("view") }

// show writes and opens the page, as the flags ask. Its path goes to stderr, so that stdout is
// only the answer.
func (p pageOutput) show(write func(io.Writer) error) error {
	stderr := p.c.App.ErrWriter
	switch {
	case !p.isWanted():
		return nil
	case p.file == nil:
		return viewer.ShowPage(stderr, stderr, write)
	}
	if err := p.file.Write(write); err != nil || !p.c.Bool("view") {
		return err
	}
	return viewer.Open(stderr, stderr, p.c.String("out"))
}

// saveOrOpen is for a command whose only answer is a page. With -o it writes the file, and
// otherwise it opens the page and prints its path.
func saveOrOpen(c *cli.Context, file *output.Target, write func(io.Writer) error) error {
	if c.IsSet("out") {
		return file.Write(write)
	}
	return viewer.ShowPage(c.App.Writer, c.App.ErrWriter, write)
}

package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/coach/position"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

func positionsCommand() *cli.Command {
	return &cli.Command{
		Name:        "positions",
		Usage:       "list the teaching positions, print one, or copy them all",
		ArgsUsage:   "[NAME]",
		Description: `"planetwars test BOT" runs them.`,
		Flags:       []cli.Flag{outputFlag("copy their files into `DIR`")},
		Action:      runPositions,
	}
}

func runPositions(c *cli.Context) error {
	switch {
	case c.NArg() > 1, c.NArg() == 1 && c.IsSet("out"):
		return app.UsageError(c, "name one position to print, or give --out DIR to copy them all")
	case c.IsSet("out"):
		return copyLessons(c.App.Writer, c.String("out"))
	case c.NArg() == 1:
		return printLesson(c.App.Writer, c.Args().First())
	}
	var list strings.Builder
	for _, lesson := range position.Lessons() {
		title, _, _ := strings.Cut(lesson.Lesson(), "\n")
		fmt.Fprintf(&list, "%-16s %s\n", lesson.Name, title)
	}
	_, err := io.WriteString(c.App.Writer, list.String())
	return err
}

func printLesson(w io.Writer, name string) error {
	lesson, found := position.FindLesson(name)
	if !found {
		return fmt.Errorf("no teaching position is named %q%s", name, text.Suggest(name, position.LessonNames()))
	}
	_, err := w.Write(lesson.Data)
	return err
}

// copyLessons leaves alone, and reports, any copy that has been edited.
func copyLessons(w io.Writer, dir string) error {
	if err := output.CheckFolder(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	lessons := position.Lessons()
	var failures []error
	for _, lesson := range lessons {
		failures = append(failures, output.WriteNew(filepath.Join(dir, lesson.Name+".txt"), lesson.Data))
	}
	if err := errors.Join(failures...); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "Copied %s.\nNext: planetwars test BOT %s\n", text.Count(len(lessons), "position"), text.Line(text.Command(dir)))
	return err
}

package viewer

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/planetwars/planetwars/cmd/internal/cli/browser"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

// Show writes a game's page to a temporary file and opens it as [Open] does.
func Show(w, warnings io.Writer, g Game) error {
	return ShowPage(w, warnings, func(w io.Writer) error { return WriteGame(w, g) })
}

// ShowPage is like [Show], for any page.
func ShowPage(w, warnings io.Writer, write func(io.Writer) error) error {
	file, err := os.CreateTemp("", "planetwars-*.html")
	if err != nil {
		return err
	}
	if err := errors.Join(write(file), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return Open(w, warnings, file.Name())
}

// Open prints a page's path and, if there is a browser, starts it on the page. A
// browser that fails is only a warning, as the page can still be opened by hand.
func Open(w, warnings io.Writer, path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if err := browser.Open(path); err != nil {
		fmt.Fprintf(warnings, "warning: %s. Open the page yourself.\n", text.Line(err.Error()))
	}
	_, err = fmt.Fprintln(w, text.Line(path))
	return err
}

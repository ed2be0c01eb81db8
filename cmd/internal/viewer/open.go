package viewer

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/planetwars/planetwars/cmd/internal/text"
)

// Show writes a game's page to a temporary file and opens it as [Open] does.
func Show(w io.Writer, g Game) error {
	file, err := os.CreateTemp("", "planetwars-*.html")
	if err != nil {
		return err
	}
	if err := errors.Join(WriteGame(file, g), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return Open(w, file.Name())
}

// Open prints a page's path and, if there is a browser, starts it on the page.
func Open(w io.Writer, path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if browser := browserCommand(); browser != nil {
		if cmd := exec.Command(browser[0], append(browser[1:], path)...); cmd.Start() == nil {
			_ = cmd.Process.Release() // the browser outlives us
		}
	}
	_, err = fmt.Fprintln(w, text.Line(path))
	return err
}

func browserCommand() []string {
	switch {
	case os.Getenv("BROWSER") != "":
		return []string{os.Getenv("BROWSER")}
	case runtime.GOOS == "darwin":
		return []string{"open"}
	case runtime.GOOS == "windows":
		return []string{"rundll32", "url.dll,FileProtocolHandler"}
	case os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "":
		return []string{"xdg-open"}
	}
	return nil
}

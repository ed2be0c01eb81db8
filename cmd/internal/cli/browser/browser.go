// Package browser opens a page in the user's browser.
package browser

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/planetwars/planetwars/tournament/program"
)

// patience is how long a browser is watched for a failure. One that is still running
// by then is taken to be showing the page.
var patience = 300 * time.Millisecond

// Open starts a browser on the page at an absolute path. It does nothing if there is
// neither a $BROWSER nor a desktop. The page must need no other file, as a browser
// that cannot read it is given a copy.
func Open(page string) error {
	if os.Getenv("BROWSER") == "" && desktopOpener() == nil {
		return nil
	}
	page, err := withinReach(page)
	if err != nil {
		return fmt.Errorf("copying the page to where a snap can read it: %w", err)
	}
	return Visit(page)
}

// Visit is like [Open] for an address.
func Visit(address string) error {
	if setting := os.Getenv("BROWSER"); setting != "" {
		return startFirst(setting, address)
	}
	if desktop := desktopOpener(); desktop != nil {
		return start(append(desktop, address))
	}
	return nil
}

func desktopOpener() []string {
	switch {
	case runtime.GOOS == "darwin":
		return []string{"open"}
	case runtime.GOOS == "windows":
		return []string{"rundll32", "url.dll,FileProtocolHandler"}
	case os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "":
		return []string{"xdg-open"}
	}
	return nil
}

// startFirst tries the commands of a $BROWSER in turn, until one works.
func startFirst(setting, page string) error {
	var failures []string
	for _, line := range filepath.SplitList(setting) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		words, err := command(line, page)
		if err == nil {
			err = start(words)
		}
		if err == nil {
			return nil
		}
		failures = append(failures, err.Error())
	}
	if failures == nil {
		return errors.New("$BROWSER names no program")
	}
	return fmt.Errorf("$BROWSER does not work: %s", strings.Join(failures, "; "))
}

// command returns the words of one of $BROWSER's commands, with the page in place of
// each %s, or else last.
func command(line, page string) ([]string, error) {
	if _, err := exec.LookPath(line); err == nil { // Its path may have spaces.
		return []string{line, page}, nil
	}
	words, err := program.Split(line)
	if err != nil {
		return nil, fmt.Errorf("%q is not a program with arguments", line)
	}
	if !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, "%s") }) {
		return append(words, page), nil
	}
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, "%s", page)
	}
	return words, nil
}

// start leaves a browser running, unless it fails at once.
func start(words []string) error {
	cmd := exec.Command(words[0], words[1:]...)
	if err := cmd.Start(); errors.Is(err, exec.ErrNotFound) {
		return fmt.Errorf("%s is not installed", words[0])
	} else if err != nil {
		return err
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	select {
	case err := <-exited:
		if err != nil {
			return fmt.Errorf("%s failed (%w)", words[0], err)
		}
	case <-time.After(patience):
	}
	return nil
}

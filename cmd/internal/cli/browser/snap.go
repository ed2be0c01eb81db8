package browser

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A browser that is a snap, as Ubuntu's are, reads only the home folder, and nothing
// there that is hidden or under snap/.

// copiesFolder, in the home folder, holds the pages that a snap could not have read.
const copiesFolder = "planetwars-pages"

// withinReach returns the path of the page or, if a snap might be denied that, of a copy.
func withinReach(page string) (string, error) {
	if !hasSnapBrowser() {
		return page, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	if snapCanRead(page, home) {
		return page, nil
	}
	return copyInto(filepath.Join(home, copiesFolder), page)
}

func hasSnapBrowser() bool {
	browsers := []string{"firefox", "chromium", "brave", "opera", "vivaldi"}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		isInstalled := func(name string) bool {
			_, err := os.Lstat(filepath.Join(dir, name))
			return err == nil
		}
		if strings.HasSuffix(filepath.Clean(dir), "/snap/bin") && slices.ContainsFunc(browsers, isInstalled) {
			return true
		}
	}
	return false
}

// snapCanRead goes by where links lead, as a snap's confinement does.
func snapCanRead(page, home string) bool {
	page, pageErr := filepath.EvalSymlinks(page)
	home, homeErr := filepath.EvalSymlinks(home)
	below, inHome := strings.CutPrefix(page, home+"/")
	return pageErr == nil && homeErr == nil && inHome && !strings.HasPrefix(below, ".") && !strings.HasPrefix(below, "snap/")
}

// copyInto gives the copy a name of its own, so that it replaces nothing.
func copyInto(dir, page string) (string, error) {
	content, err := os.ReadFile(page)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	file, err := os.CreateTemp(dir, "game-*.html")
	if err != nil {
		return "", err
	}
	_, err = file.Write(content)
	return file.Name(), errors.Join(err, file.Close())
}

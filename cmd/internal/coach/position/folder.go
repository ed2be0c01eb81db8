package position

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/maps"
)

// gather returns all the files that it can, and an error for the rest.
func gather(names []string) ([]File, error) {
	if len(names) == 0 {
		return Lessons(), nil
	}
	var g gatherer
	for _, name := range names {
		before := len(g.files)
		name, line := cutLine(name)
		g.add(name)
		for i := before; i < len(g.files); i++ {
			g.files[i].onlyLine = line
		}
	}
	return g.files, errors.Join(g.problems...)
}

var withLine = regexp.MustCompile(`^(.+):([1-9]\d{0,8})$`)

// cutLine splits "FILE:LINE", unless a file is really named so. Without a line it returns 0.
func cutLine(name string) (file string, line int) {
	match := withLine.FindStringSubmatch(name)
	if _, err := os.Stat(name); match == nil || err == nil {
		return name, 0
	}
	return match[1], numbers(match[2])[0]
}

type gatherer struct {
	files    []File
	problems []error
}

func (g *gatherer) add(name string) {
	info, err := os.Stat(name)
	lesson, isLesson := FindLesson(name)
	switch {
	case errors.Is(err, fs.ErrNotExist) && isLesson:
		g.files = append(g.files, lesson)
	case errors.Is(err, fs.ErrNotExist):
		hint := text.Suggest(name, append(text.Neighbours(name), LessonNames()...))
		g.problems = append(g.problems, fmt.Errorf("%q is not a file, a folder or a teaching position%s", name, hint))
	case err != nil:
		g.problems = append(g.problems, err)
	case !info.IsDir():
		g.addFile(name, true)
	default:
		before := len(g.files) + len(g.problems)
		g.addFolder(name, []fs.FileInfo{info})
		if len(g.files)+len(g.problems) == before {
			g.problems = append(g.problems, fmt.Errorf("%s: the folder has no positions, which are .txt files", name))
		}
	}
}

// addFolder searches to any depth. It follows links, except to the folders that it is in.
func (g *gatherer) addFolder(dir string, ancestors []fs.FileInfo) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		g.problems = append(g.problems, err)
	}
	for _, entry := range entries {
		if isPassedOver(entry.Name()) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		switch info, err := os.Stat(path); {
		case err != nil:
			g.problems = append(g.problems, err)
		case info.Mode().IsRegular():
			g.addFile(path, strings.EqualFold(filepath.Ext(path), ".txt"))
		case info.IsDir() && !slices.ContainsFunc(ancestors, func(a fs.FileInfo) bool { return os.SameFile(a, info) }):
			g.addFolder(path, append(ancestors, info))
		}
	}
}

// isPassedOver is true of hidden files, backups and notes.
func isPassedOver(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") ||
		slices.Contains([]string{".bak", ".orig", ".md"}, strings.ToLower(filepath.Ext(name)))
}

// addFile adds a file that must be a position, or else looks like one.
func (g *gatherer) addFile(path string, must bool) {
	data, err := readStart(path)
	switch {
	case err != nil:
		g.problems = append(g.problems, err)
	case must || looksLikePosition(data):
		g.files = append(g.files, File{Name: path, Data: data})
	}
}

// readStart reads more than any map may hold, so that [maps.Parse] can name the limit.
func readStart(path string) ([]byte, error) {
	const enough = 5 << 20
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, enough))
}

var planetLine = regexp.MustCompile(`(?mi)^\s*P\s+[-+.\d]`)

// looksLikePosition is true of a map, and of a broken one that has an expectation.
func looksLikePosition(data []byte) bool {
	if _, err := maps.Parse("", data); err == nil {
		return true
	}
	for _, comment := range maps.Comments(data) {
		if _, found := cutKeyword(comment); found {
			return planetLine.Match(data)
		}
	}
	return false
}

package release1

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
)

// A part is one word of what a bot is: files, or failing that plain text.
type part struct {
	word  string
	files *fileSet
}

// commandParts finds the files behind the words of a command line. A program
// that runs other files counts only by name, so that a bot is the same on
// machines with different builds of Python or Java.
func commandParts(words []string, program string) ([]part, error) {
	parts, hasFiles := []part{{word: stem(program)}}, false
	for _, word := range words[1:] {
		found, err := wordParts(word)
		if err != nil {
			return nil, err
		}
		for _, p := range found {
			hasFiles = hasFiles || p.files != nil && len(p.files.files) > 0 && family(p.files.files[0]) != ""
		}
		parts = append(parts, found...)
	}
	onPath := filepath.Base(words[0]) == words[0]
	if hasFiles && onPath {
		return parts, nil
	}
	files, err := withCompanions(program)
	parts[0].files = &files
	return parts, err
}

// wordParts looks for files in an argument, which may also be --flag=FILE, a
// class path, a class, a module or a shell's script.
func wordParts(word string) (parts []part, err error) {
	pieces := []string{word}
	if !paths.Exists(word) {
		pieces = strings.FieldsFunc(word, func(r rune) bool { return r == '=' || r == ' ' || r == os.PathListSeparator })
	}
	for _, piece := range pieces {
		p := part{word: piece}
		for _, path := range []string{piece, piece + ".class", piece + ".py"} {
			var files fileSet
			switch info, statErr := os.Stat(path); {
			case statErr != nil || p.files != nil:
				continue
			case info.IsDir():
				files, err = walkFolder(paths.Absolute(path, ""), func(name string) bool { return family(name) != "" })
			case info.Mode().IsRegular() && (family(path) != "" || !scratchName().MatchString(info.Name())):
				files, err = withCompanions(paths.Absolute(path, ""))
			default:
				continue
			}
			if p.files = &files; err != nil {
				return nil, err
			}
		}
		parts = append(parts, p)
	}
	return parts, nil
}

// stem returns a file's name without its folder or the extension of code.
func stem(path string) string {
	name := filepath.Base(path)
	if extension := filepath.Ext(name); family(name) != "" {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

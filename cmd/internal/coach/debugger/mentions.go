package debugger

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
)

// mentions reports whether any file in a bot's folder, or in the folder of its file, may have a
// word. It gives the benefit of the doubt to a huge folder, and to a bot that has none.
func mentions(path, word string) (found bool) {
	if path == "" {
		return true
	}
	if isFile(path) {
		path = filepath.Dir(path)
	}
	const fileCost = 16 << 10
	files, budget := os.DirFS(path), int64(64<<20)
	_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error { // What cannot be read has no word.
		info, err := fs.Stat(files, name)
		if err != nil || !info.Mode().IsRegular() {
			return nil //nolint:nilerr // The same holds here.
		}
		if budget -= fileCost + info.Size(); budget > 0 {
			if content, _ := fs.ReadFile(files, name); !bytes.Contains(content, []byte(word)) {
				return nil
			}
		}
		found = true
		return fs.SkipAll
	})
	return found
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

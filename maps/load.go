// Package maps loads, selects and generates Planet Wars maps.
//
// It bundles map1 to map100, which come from [Generate] and are not the
// contest's maps of those names, and four-planets, a small test of judgement.
// The contest's files load unchanged.
package maps

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
)

//go:embed *.txt
var bundled embed.FS

const (
	numberedMaps = 100
	maxFileSize  = 4 << 20
)

// ErrNotFound is wrapped by the error for a name that is neither a file nor a
// bundled map.
var ErrNotFound = errors.New("no such file or bundled map")

// Names returns the names of the bundled maps.
func Names() []string {
	names := make([]string, 0, numberedMaps+1)
	for n := 1; n <= numberedMaps; n++ {
		names = append(names, "map"+strconv.Itoa(n))
	}
	return append(names, "four-planets")
}

// Load returns the map in the named file. If there is no such file, the name
// may be a bundled map ("maps/map72.txt", "map72" or "72") or a generated one
// ("seed:42", or with the settings of a [Style], "seed:42:planets=9:growth=1-3").
func Load(name string) (engine.Map, error) {
	info, err := os.Stat(name)
	if err == nil && !info.IsDir() {
		return loadFile(name)
	}
	if rest, ok := strings.CutPrefix(name, seedPrefix); ok {
		digits, style, err := cutStyle(rest)
		if err != nil {
			return engine.Map{}, fmt.Errorf("map %q: %w", name, err)
		}
		seed, err := strconv.ParseUint(digits, 10, 64)
		if err != nil {
			return engine.Map{}, fmt.Errorf("map %q: the seed must be a whole number, 0 or more", name)
		}
		return style.Generate(seed), nil
	}
	if m, ok := loadBundled(name); ok {
		return m, nil
	}
	switch {
	case err == nil:
		err = errors.New("is a folder, not a map file")
	case !errors.Is(err, fs.ErrPermission):
		err = ErrNotFound
	}
	return engine.Map{}, fmt.Errorf("map %q: %w", name, err)
}

func loadFile(name string) (engine.Map, error) {
	file, err := os.Open(name)
	if err != nil {
		return engine.Map{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if err != nil {
		return engine.Map{}, err
	}
	return Parse(name, data)
}

func loadBundled(name string) (engine.Map, bool) {
	base := strings.TrimPrefix(path.Clean(strings.ToLower(filepath.ToSlash(name))), "maps/")
	base = strings.TrimSuffix(base, ".txt")
	if n, err := strconv.Atoi(base); err == nil {
		base = "map" + strconv.Itoa(n)
	}
	data, err := bundled.ReadFile(base + ".txt")
	if err != nil {
		return engine.Map{}, false
	}
	m, err := Parse(base, data)
	return m, err == nil
}

// Parse reads the contents of a map file, in UTF-8, UTF-16 or
// Windows-1252, and with any line ends. The map takes the file's name without its
// folder or ".txt". An error names the file and, where it can, the line.
func Parse(filename string, data []byte) (engine.Map, error) {
	if len(data) > maxFileSize {
		return engine.Map{}, fmt.Errorf("%s: larger than the limit of %d MiB", filename, maxFileSize>>20)
	}
	start, err := protocol.Parse([]byte(plainText(data)))
	if syntax, ok := errors.AsType[*protocol.SyntaxError](err); ok {
		return engine.Map{}, fmt.Errorf("%s:%d: %w", filename, syntax.Line, syntax.Err)
	} else if err != nil {
		return engine.Map{}, fmt.Errorf("%s: %w", filename, err)
	}
	return engine.Map{Name: strings.TrimSuffix(filepath.Base(filename), ".txt"), Start: start}, nil
}

// Package maparg reads the argument that names a map, and fits a turn limit to it.
package maparg

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
)

// Load is [maps.Load], with a suggestion after a typo.
func Load(name string) (engine.Map, error) {
	m, err := maps.Load(name)
	if !errors.Is(err, maps.ErrNotFound) {
		return m, err
	}
	hint := text.Suggest(name, text.Neighbours(name))
	if hint == "" {
		hint = text.Suggest(strings.TrimSuffix(filepath.Base(name), ".txt"), maps.Names())
	}
	if hint == "" {
		hint = "; the bundled maps are map1 to map100 and four-planets"
	}
	return m, fmt.Errorf("%w%s", err, hint)
}

package maps

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/engine"
)

// Select returns the maps that the specs name. Each spec is a list, separated
// by commas, of:
//
//   - anything that [Load] takes;
//   - a folder, for its .txt files, or a pattern such as "maps/*.txt";
//   - a range of bundled maps such as "1-20", or "all" for 1-100;
//   - "random:N", for the first N maps of [Random] with the seed. Settings of a [Style] may
//     follow, as in "random:100:planets=40-60:spread=20".
//
// Files that would share a name are named by their paths.
func Select(specs []string, seed uint64) (iter.Seq[engine.Map], error) {
	s, err := NewSelection(specs, seed)
	if err != nil {
		return nil, err
	}
	return func(yield func(engine.Map) bool) {
		for i := range s.Len() {
			if !yield(s.At(i)) {
				return
			}
		}
	}, nil
}

// A Selection numbers the maps of [Select]. The random ones come last, and are made only when
// they are asked for.
type Selection struct {
	maps      []engine.Map
	sources   []string // Each map was loaded by this name.
	random    []series // No two have the same style.
	firstSeed uint64
}

// A series is the first few random maps of a style.
type series struct {
	style Style
	count int
}

// NewSelection takes the arguments of [Select].
func NewSelection(specs []string, seed uint64) (*Selection, error) {
	s := &Selection{firstSeed: firstMapSeed(seed)}
	for _, spec := range specs {
		items := []string{spec}
		if _, err := os.Stat(spec); err != nil {
			items = strings.Split(spec, ",")
		}
		for _, item := range items {
			if err := s.add(strings.TrimSpace(item)); err != nil {
				return nil, err
			}
		}
	}
	s.distinguish()
	return s, nil
}

// Len returns the number of maps.
func (s *Selection) Len() int {
	n := len(s.maps)
	for _, r := range s.random {
		n += r.count
	}
	return n
}

// At returns a map by its number, which must be from 0 to Len()-1.
func (s *Selection) At(i int) engine.Map {
	if i < len(s.maps) {
		return s.maps[i]
	}
	i -= len(s.maps)
	random := s.random
	for ; i >= random[0].count; random = random[1:] {
		i -= random[0].count
	}
	return random[0].style.Generate(s.firstSeed + uint64(i))
}

// Largest returns the most planets that a map can have, and a name for the maps that do.
func (s *Selection) Largest() (name string, planets int) {
	for _, m := range s.maps {
		if n := m.Start.Board.Len(); n > planets {
			name, planets = m.Name, n
		}
	}
	for _, r := range s.random {
		if n := r.style.full().planets.high; n > planets {
			name, planets = fmt.Sprintf("the largest map of random:%d%s", r.count, r.style.suffix()), n
		}
	}
	return name, planets
}

func (s *Selection) addRandom(text string) error {
	digits, style, err := cutStyle(text)
	if err != nil {
		return err
	}
	count, err := strconv.Atoi(digits)
	if err != nil || count < 1 || count > MaxRandom {
		return fmt.Errorf("the count must be 1 to %d", MaxRandom)
	}
	if i := slices.IndexFunc(s.random, func(r series) bool { return r.style == style }); i >= 0 {
		s.random[i].count = max(s.random[i].count, count)
	} else {
		s.random = append(s.random, series{style, count})
	}
	return nil
}

func (s *Selection) add(item string) error {
	info, statErr := os.Stat(item)
	random, isRandom := strings.CutPrefix(item, "random:")
	first, last, isRange := parseRange(item)
	switch {
	case statErr == nil && info.IsDir():
		return s.addFolder(item)
	case statErr == nil:
	case isRandom:
		if err := s.addRandom(random); err != nil {
			return fmt.Errorf("maps %q: %w", item, err)
		}
		return nil
	case isRange && (first < 1 || first > last || last > numberedMaps):
		return fmt.Errorf("maps %q: a range must run upwards within 1-%d", item, numberedMaps)
	case isRange:
		for _, name := range Names()[first-1 : last] {
			m, _ := loadBundled(name)
			s.maps, s.sources = append(s.maps, m), append(s.sources, name)
		}
		return nil
	case strings.ContainsAny(item, "*?["):
		paths, err := filepath.Glob(item)
		if len(paths) == 0 {
			return fmt.Errorf("maps %q: %w", item, cmp.Or(err, errors.New("no file matches")))
		}
		return s.load(paths...)
	}
	return s.load(item)
}

func parseRange(item string) (first, last int, ok bool) {
	if item == "all" {
		return 1, numberedMaps, true
	}
	from, to, _ := strings.Cut(item, "-")
	first, firstErr := strconv.Atoi(from)
	last, lastErr := strconv.Atoi(to)
	return first, last, firstErr == nil && lastErr == nil
}

func (s *Selection) addFolder(dir string) error {
	entries, err := os.ReadDir(dir)
	var paths []string
	for _, e := range entries {
		if name := e.Name(); !e.IsDir() && name[0] != '.' && strings.EqualFold(filepath.Ext(name), ".txt") {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	if len(paths) == 0 {
		return fmt.Errorf("maps %q: %w", dir, cmp.Or(err, errors.New("the folder has no .txt file")))
	}
	return s.load(paths...)
}

// load adds maps in natural order: map2 before map10.
func (s *Selection) load(names ...string) error {
	digits := regexp.MustCompile(`\d+`)
	padded := map[string]string{}
	for _, name := range names {
		padded[name] = digits.ReplaceAllStringFunc(name, func(n string) string { return fmt.Sprintf("%020s", n) })
	}
	slices.SortStableFunc(names, func(a, b string) int { return strings.Compare(padded[a], padded[b]) })
	for _, name := range names {
		m, err := Load(name)
		if err != nil {
			return err
		}
		s.maps, s.sources = append(s.maps, m), append(s.sources, name)
	}
	return nil
}

func (s *Selection) distinguish() {
	first, shared := map[string]*engine.State{}, map[string]bool{}
	for _, m := range s.maps {
		if other, seen := first[m.Name]; !seen {
			first[m.Name] = m.Start
		} else if !other.Equal(m.Start) {
			shared[m.Name] = true
		}
	}
	for i, m := range s.maps {
		if shared[m.Name] {
			s.maps[i].Name = filepath.ToSlash(s.sources[i])
		}
	}
}

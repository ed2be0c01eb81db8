package maps

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/engine"
)

// MaxRandom is the most maps that [Random] makes for one seed.
const MaxRandom = 1_000_000

// Random yields n fresh maps, made as they are needed. None is a bundled map,
// each seed has its own, and a larger n only adds to them.
func Random(seed uint64, n int) iter.Seq[engine.Map] {
	first := firstMapSeed(seed)
	return func(yield func(engine.Map) bool) {
		for i := range uint64(min(max(n, 0), MaxRandom)) {
			if !yield(Generate(first + i)) {
				return
			}
		}
	}
}

// firstMapSeed returns the start of a seed's block of MaxRandom map seeds. The product
// wraps for a large seed, such as a time. It is moved only if it then lands among the
// bundled maps or those of small seeds, so that stored runs keep their maps.
func firstMapSeed(seed uint64) uint64 {
	const smallSeedsEnd = 1 << 52 // The blocks of all 32-bit seeds lie below this.
	first := (seed + 1) * MaxRandom
	wraps := seed >= math.MaxUint64/MaxRandom-1
	for rng := rand.NewPCG(seed, 0); wraps && (first < smallSeedsEnd || first > math.MaxUint64-MaxRandom); {
		first = rng.Uint64()
	}
	return first
}

// Select returns the maps that the specs name. Each spec is a list, separated
// by commas, of:
//
//   - anything that [Load] takes;
//   - a folder, for its .txt files, or a pattern such as "maps/*.txt";
//   - a range of bundled maps such as "1-20", or "all" for 1-100;
//   - "random:N", for the first N maps of [Random] with the seed.
//
// Files that would share a name are named by their paths.
func Select(specs []string, seed uint64) (iter.Seq[engine.Map], error) {
	var s selection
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
	return func(yield func(engine.Map) bool) {
		for _, m := range s.maps {
			if !yield(m) {
				return
			}
		}
		Random(seed, s.random)(yield)
	}, nil
}

type selection struct {
	maps    []engine.Map
	sources []string // Each map was loaded by this name.
	random  int
}

func (s *selection) add(item string) error {
	info, statErr := os.Stat(item)
	count, isRandom := strings.CutPrefix(item, "random:")
	first, last, isRange := parseRange(item)
	switch {
	case statErr == nil && info.IsDir():
		return s.addFolder(item)
	case statErr == nil:
	case isRandom:
		n, err := strconv.Atoi(count)
		if err != nil || n < 1 || n > MaxRandom {
			return fmt.Errorf("maps %q: the count must be 1 to %d", item, MaxRandom)
		}
		s.random = max(s.random, n)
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

func (s *selection) addFolder(dir string) error {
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
func (s *selection) load(names ...string) error {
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

func (s *selection) distinguish() {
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

package simulate

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
)

// A catalogue numbers the maps of [maps.Select], with seed 0. It makes the random ones
// only when they are drawn, as a million would take minutes and gigabytes.
type catalogue struct {
	listed    []engine.Map
	random    int
	firstSeed uint64 // The random maps' seeds are consecutive from this one.
}

func newCatalogue(specs []string) (*catalogue, error) {
	if len(specs) == 0 {
		return nil, errors.New("maps is empty")
	}
	// Select makes no random map until it is asked, so this only checks the specs.
	if _, err := maps.Select(specs, 0); err != nil {
		return nil, err
	}
	specs, random := cutRandom(specs)
	listed, err := maps.Select(specs, 0)
	if err != nil {
		return nil, err
	}
	first := slices.Collect(maps.Random(0, 1))[0]
	firstSeed, err := strconv.ParseUint(strings.TrimPrefix(first.Name, "seed:"), 10, 64)
	return &catalogue{listed: slices.Collect(listed), random: random, firstSeed: firstSeed}, err
}

// cutRandom takes each "random:N" out of valid specs, and returns the largest N.
func cutRandom(specs []string) (rest []string, random int) {
	for _, spec := range specs {
		items := []string{spec}
		if !exists(spec) {
			items = strings.Split(spec, ",")
		}
		for _, item := range items {
			count, isRandom := strings.CutPrefix(strings.TrimSpace(item), "random:")
			if n, err := strconv.Atoi(count); isRandom && err == nil && !exists(strings.TrimSpace(item)) {
				random = max(random, n)
			} else {
				rest = append(rest, item)
			}
		}
	}
	return rest, random
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (c *catalogue) len() int { return len(c.listed) + c.random }

func (c *catalogue) at(index int) (engine.Map, error) {
	switch {
	case index < 0 || index >= c.len():
		return engine.Map{}, fmt.Errorf("there is no map %d among %d", index, c.len())
	case index < len(c.listed):
		return c.listed[index], nil
	}
	return maps.Generate(c.firstSeed + uint64(index-len(c.listed))), nil
}

// checkFits refuses a map that is too big now, and not in the middle of a long run.
func (c *catalogue) checkFits(f format) error {
	const randomSample = 100 // These include a map of the greatest size.
	for index := range len(c.listed) + min(c.random, randomSample) {
		m, err := c.at(index)
		if err != nil {
			return err
		}
		if err := f.checkBoard(m.Name, m.Start.Board); err != nil {
			return err
		}
	}
	return nil
}

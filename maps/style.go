package maps

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// A Style says what kind of maps to generate. The zero value is the contest's.
type Style struct {
	planets, spread, growth span // A zero span stands for the contest's.
}

// A span is the whole numbers from low to high.
type span struct{ low, high int }

func (s span) String() string {
	if s.low == s.high {
		return strconv.Itoa(s.low)
	}
	return fmt.Sprintf("%d-%d", s.low, s.high)
}

// A setting is one part of a style.
type setting struct {
	name           string
	value          *span
	contest, limit span
}

func (s *Style) settings() []setting {
	return []setting{
		{"planets", &s.planets, span{15, 30}, span{3, 500}},
		{"spread", &s.spread, span{11, 15}, span{4, 100}},
		{"growth", &s.growth, span{1, 5}, span{1, 100}},
	}
}

// ParseStyle reads settings such as "planets=40-60", each a number or a range:
//
//   - planets is how many a map has;
//   - spread is the radius of the disc that they lie in, in turns;
//   - growth is that of the neutral pairs. The homes have the most, and the centre may have none.
func ParseStyle(settings ...string) (s Style, err error) {
	for _, text := range settings {
		if err := s.set(text); err != nil {
			return Style{}, err
		}
	}
	// Random points jam at about twice this density, where the generator would never finish.
	full, spread := s.full(), 0
	for spread*spread < 4*full.planets.high {
		spread++
	}
	if full.spread.low < spread {
		return Style{}, fmt.Errorf("%d planets need a spread of %d or more, not %v", full.planets.high, spread, full.spread)
	}
	return s, nil
}

func (s *Style) set(text string) error {
	name, value, _ := strings.Cut(text, "=")
	for _, setting := range s.settings() {
		if setting.name != name {
			continue
		}
		from, to, isRange := strings.Cut(value, "-")
		if !isRange {
			to = from
		}
		low, lowErr := strconv.Atoi(from)
		high, highErr := strconv.Atoi(to)
		if lowErr != nil || highErr != nil || low < setting.limit.low || low > high || high > setting.limit.high {
			return fmt.Errorf("%s must be a whole number or a rising range within %v, not %q", name, setting.limit, value)
		}
		if *setting.value = (span{low, high}); *setting.value == setting.contest {
			*setting.value = span{} // Equal styles then compare equal, and name their maps alike.
		}
		return nil
	}
	return fmt.Errorf("%q is not planets=N, spread=N or growth=N", text)
}

// full returns the style with the contest's values filled in.
func (s Style) full() Style {
	for _, setting := range s.settings() {
		*setting.value = cmp.Or(*setting.value, setting.contest)
	}
	return s
}

// suffix returns what follows the number in "seed:N" or "random:N", such as ":growth=1-9".
func (s Style) suffix() (text string) {
	for _, setting := range s.settings() {
		if *setting.value != (span{}) {
			text += fmt.Sprintf(":%s=%v", setting.name, *setting.value)
		}
	}
	return text
}

// cutStyle parts a number from the suffix of its style.
func cutStyle(text string) (number string, s Style, err error) {
	fields := strings.Split(text, ":")
	s, err = ParseStyle(fields[1:]...)
	return fields[0], s, err
}

package app

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

// A FlagReader converts the values of flags and keeps the first error.
type FlagReader struct {
	*cli.Context
	Err error
}

// read returns the parsed value of a flag, or fallback if the flag is not set.
func read[T any](r *FlagReader, name string, fallback T, parse func(string) (T, error)) T {
	if !r.IsSet(name) {
		return fallback
	}
	value, err := parse(r.String(name))
	if err != nil && r.Err == nil {
		r.Err = fmt.Errorf("--%s %q: %w", name, r.String(name), err)
	}
	return value
}

// Count returns the value of a flag that is a whole number, 1 or more.
func (r *FlagReader) Count(name string, fallback int) int {
	return read(r, name, fallback, ParseCount)
}

// Number returns the value of a flag that is a real number.
func (r *FlagReader) Number(name string, fallback float64) float64 {
	return read(r, name, fallback, func(s string) (float64, error) {
		x, err := strconv.ParseFloat(s, 64)
		if err != nil {
			return 0, errors.New("must be a number")
		}
		return x, nil
	})
}

// Span returns the value of a flag that is a time with its unit, or 0.
func (r *FlagReader) Span(name string) time.Duration {
	return read(r, name, 0, func(s string) (time.Duration, error) {
		d, err := time.ParseDuration(s)
		if err != nil || d <= 0 {
			return 0, errors.New("must be a time in s, m or h, such as 90s or 2h")
		}
		return d, nil
	})
}

// Choice returns the value of a flag that is one of the choices, by default the first.
func (r *FlagReader) Choice(name string, choices ...string) string {
	return read(r, name, choices[0], func(s string) (string, error) {
		if !slices.Contains(choices, s) {
			return "", fmt.Errorf("must be one of %s%s", strings.Join(choices, ", "), text.Suggest(s, choices))
		}
		return s, nil
	})
}

// Seed returns the value of --seed.
func (r *FlagReader) Seed() uint64 {
	return read(r, "seed", 0, func(s string) (uint64, error) {
		seed, err := strconv.ParseUint(s, 10, 63)
		if err != nil {
			return 0, errors.New("must be a whole number from 0 to 2^63-1")
		}
		return seed, nil
	})
}

// ParseCount reads a whole number, 1 or more.
func ParseCount(s string) (int, error) {
	n, err := strconv.ParseInt(s, 10, 32)
	switch {
	case errors.Is(err, strconv.ErrRange) && n > 0:
		return 0, errors.New("is far past the limit")
	case err != nil || n < 1:
		return 0, errors.New("must be a whole number, 1 or more")
	}
	return int(n), nil
}

// ParseTime reads a duration. A bare whole number is milliseconds, as it is
// for PlayGame.jar.
func ParseTime(s string) (time.Duration, error) {
	if _, err := strconv.Atoi(s); err == nil {
		s += "ms"
	}
	d, err := time.ParseDuration(s)
	if err != nil || d < 0 {
		return 0, errors.New("must be a time such as 500ms or 1.5s, or 0")
	}
	return d, nil
}

// parseSize reads a whole number of mebibytes or gibibytes.
func parseSize(s string) (int64, error) {
	digits := strings.TrimRight(strings.ToUpper(s), "MGIB ")
	n, err := strconv.ParseUint(digits, 10, 24)
	switch unit := strings.TrimSpace(strings.ToUpper(s)[len(digits):]); {
	case err != nil:
	case unit == "M" || unit == "MB" || unit == "MIB" || n == 0:
		return int64(n) << 20, nil
	case unit == "G" || unit == "GB" || unit == "GIB":
		return int64(n) << 30, nil
	}
	return 0, errors.New("must be a size such as 512M or 2G")
}

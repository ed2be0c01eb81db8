package text

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Suggest returns `; did you mean "x"?` for the candidate closest to a
// mistyped word, or "" if none is close.
func Suggest(word string, candidates []string) string {
	best, least := "", math.MaxInt
	for _, candidate := range candidates {
		if d, isClose := distance(essences(word, candidate)); isClose && d < least && candidate != word {
			best, least = candidate, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// essences drops what would make any two flags, or any two files of a folder, look alike.
func essences(a, b string) (string, string) {
	a = strings.TrimLeft(strings.ToLower(a), "-")
	b = strings.TrimLeft(strings.ToLower(b), "-")
	if dir, name := filepath.Split(a); name != "" && strings.HasPrefix(b, dir) {
		a, b = name, strings.TrimPrefix(b, dir)
	}
	if extension := filepath.Ext(a); extension == filepath.Ext(b) && extension != a {
		a, b = strings.TrimSuffix(a, extension), strings.TrimSuffix(b, extension)
	}
	return a, b
}

// The distances between words.
const (
	reordered   = 1 // The letters are right, and one is out of place.
	edited      = 2 // It is for each letter that is wrong, missing or extra.
	abbreviated = 3
)

func distance(typed, meant string) (d int, isClose bool) {
	const shortestAbbreviation = 3
	letters := utf8.RuneCountInString(typed)
	edits := levenshtein.ComputeDistance(typed, meant)
	isPart := strings.HasPrefix(meant, typed) || strings.HasSuffix(meant, "-"+typed)
	switch {
	case edits == 2 && sortedLetters(typed) == sortedLetters(meant):
		return reordered, true
	case edits > 1 && isPart && letters >= shortestAbbreviation:
		return abbreviated, true
	}
	return edits * edited, edits <= mostTypos(letters)
}

// mostTypos is how many edits leave a word of so many letters recognisable.
func mostTypos(letters int) int {
	switch {
	case letters < 2:
		return 0
	case letters < 7:
		return 1
	case letters < 12:
		return 2
	}
	return 3
}

func sortedLetters(word string) string { return string(slices.Sorted(slices.Values([]rune(word)))) }

// Neighbours returns the paths in the folder of a mistyped path, written the
// same way, as candidates for [Suggest].
func Neighbours(path string) []string {
	dir, _ := filepath.Split(path)
	entries, _ := os.ReadDir(cmp.Or(dir, ".")) // A missing folder suggests nothing.
	paths := make([]string, len(entries))
	for i, e := range entries {
		paths[i] = dir + e.Name()
	}
	return paths
}

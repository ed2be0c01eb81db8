package text

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Suggest returns `; did you mean "x"?` for the candidate closest to a
// mistyped word, or "" if none is close.
func Suggest(word string, candidates []string) string {
	best, limit := "", 2*min(4, max(2, len(word)/3)+1, len(word))
	for _, c := range candidates {
		if d := typoDistance(strings.ToLower(word), strings.ToLower(c)); c != word && d < limit {
			best, limit = c, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// typoDistance counts two for each edit, but one for letters that are only in
// the wrong order.
func typoDistance(a, b string) int {
	edits := levenshtein.ComputeDistance(a, b)
	if edits == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b)))) {
		return 1
	}
	return 2 * edits
}

// Neighbours returns the paths in the folder of a mistyped path, written the
// same way, as candidates for [Suggest].
func Neighbours(path string) []string {
	dir, _ := filepath.Split(path)
	entries, _ := os.ReadDir(cmp.Or(dir, ".")) // a missing folder suggests nothing
	paths := make([]string, len(entries))
	for i, e := range entries {
		paths[i] = dir + e.Name()
	}
	return paths
}

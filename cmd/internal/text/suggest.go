package text

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Suggest returns `; did you mean "x"?` for the candidate closest to a
// mistyped word, or "" if none is close.
func Suggest(word string, candidates []string) string {
	best, limit := "", min(4, max(2, len(word)/3)+1, len(word))
	for _, c := range candidates {
		d := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(c))
		transposed := d == limit && best != "" && len(best) != len(word) && len(c) == len(word)
		if c != word && (d < limit || transposed) {
			best, limit = c, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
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

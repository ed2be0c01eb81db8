package maps

import (
	"iter"
	"strings"

	"github.com/planetwars/planetwars/maps/textfile"
)

// tidier undoes what editors and word processors do to a map's characters.
var tidier = strings.NewReplacer(
	"\r\n", "\n", "\r\x00\n", "\n", "\r", "\n",
	"\u2212", "-", // This is the typographic minus.
	"\ufeff", "", "\u200b", "", "\x1a", "", // These cannot be seen.
	"\x00\x00", "\x00\x00", "\x00", "", // Unmarked UTF-16 has lone NULs, but a run of them is damage.
)

func plainText(data []byte) string { return tidier.Replace(textfile.Decode(data)) }

// Comments yields the number of each line of a map file that has a comment, and the
// text after its "#". It reads the same encodings and line ends as [Parse].
func Comments(data []byte) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(plainText(data)) {
			number++
			_, comment, found := strings.Cut(line, "#")
			if found && !yield(number, strings.TrimSpace(comment)) {
				return
			}
		}
	}
}

package text

import (
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns input with a byte-order mark, such as the UTF-16 that PowerShell's ">"
// writes, into plain UTF-8. Any other input passes unchanged.
func Decode(input io.Reader) io.Reader {
	return transform.NewReader(input, unicode.BOMOverride(transform.Nop))
}

// Package textfile turns the bytes of a file that a person has saved into UTF-8.
package textfile

import (
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a whole file as text. It is in the encoding that its byte-order mark names.
// Without one it is in UTF-8 or, if it cannot be, in the Windows-1252 that Excel saves.
func Decode(data []byte) string {
	var unmarked transform.Transformer = transform.Nop
	if !utf8.Valid(data) {
		unmarked = charmap.Windows1252.NewDecoder()
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(unmarked), data) // What has no meaning becomes U+FFFD.
	return string(text)
}

// NewReader is like [Decode] for a stream that need not be text, such as a replay that may be
// compressed. Without a byte-order mark the stream passes unchanged.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

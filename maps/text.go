package maps

import (
	"bytes"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// plainText undoes what editors and word processors do to a text file, leaving
// UTF-8 with LF line ends. Bytes of legacy encodings survive, harmlessly, in
// comments.
func plainText(data []byte) []byte {
	if utf16 := detectUTF16(data); utf16 != nil {
		if decoded, err := utf16.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	text := make([]byte, 0, len(data))
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		switch {
		case r == '\r':
			if !bytes.HasPrefix(data[size:], []byte("\n")) {
				text = append(text, '\n')
			}
		case r == utf8.RuneError && data[0] == 0xA0: // a no-break space in Latin-1
			text = append(text, ' ')
		case r == '\u2212': // the typographic minus
			text = append(text, '-')
		case strings.ContainsRune("\ufeff\u200b\x1a", r): // byte-order mark, zero-width space, DOS end of file
		default:
			text = append(text, data[:size]...)
		}
		data = data[size:]
	}
	return text
}

// detectUTF16 returns the encoding of UTF-16 data, or nil. Without a
// byte-order mark, it relies on a map starting with an ASCII character.
func detectUTF16(data []byte) encoding.Encoding {
	switch {
	case len(data) < 2:
		return nil
	case data[0] == 0xFF && data[1] == 0xFE, data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case data[0] == 0xFE && data[1] == 0xFF, data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// Comments yields the number of each line of a map file that has a comment, and the
// text after its "#". It reads the same encodings and line ends as [Parse].
func Comments(data []byte) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(string(plainText(data))) {
			number++
			_, comment, found := strings.Cut(line, "#")
			if found && !yield(number, strings.TrimSpace(comment)) {
				return
			}
		}
	}
}

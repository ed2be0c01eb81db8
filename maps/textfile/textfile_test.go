package textfile

import (
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestDecodeReadsEveryEncodingHoweverLateItsFirstAccent(t *testing.T) {
	encodings := map[string]encoding.Encoding{
		"UTF-8":             unicode.UTF8,
		"UTF-8 with a mark": unicode.UTF8BOM,
		"UTF-16LE":          unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":          unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"Windows-1252":      charmap.Windows1252,
	}
	for name, e := range encodings {
		for _, want := range []string{"", "a", "é", strings.Repeat("plain\n", 2000) + "José’s €"} {
			data, err := e.NewEncoder().Bytes([]byte(want))
			if got := Decode(data); err != nil || got != want {
				t.Errorf("%s: %.20q read as %.20q, of %d bytes (%v)", name, want, got, len(got), err)
			}
		}
	}
}

func TestNewReaderChangesOnlyWhatHasAMark(t *testing.T) {
	for input, want := range map[string]string{
		"\x1f\x8b\x08\x00\xff": "\x1f\x8b\x08\x00\xff",
		"\ufeff{}":             "{}",
		"\xff\xfe{\x00}\x00":   "{}",
	} {
		if got, err := io.ReadAll(NewReader(strings.NewReader(input))); err != nil || string(got) != want {
			t.Errorf("%q read as %q (%v), want %q", input, got, err, want)
		}
	}
}

// Package text prepares words for a terminal.
package text

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Line makes untrusted text safe to print on one line, by spelling out escape
// codes, line ends and whatever else could move the cursor.
func Line(s string) string { return escape(s, "") }

// Block is like [Line], but keeps newlines and tabs.
func Block(s string) string { return escape(strings.ReplaceAll(s, "\r\n", "\n"), "\n\t") }

func escape(s, keep string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) && !strings.ContainsRune(keep, r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Spell writes each byte that is not UTF-8 as \xff, so that names which differ only in
// those stay apart in JSON and on a screen.
func Spell(name string) string {
	var b strings.Builder
	for name != "" {
		r, size := utf8.DecodeRuneInString(name)
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&b, `\x%02x`, name[0])
		} else {
			b.WriteString(name[:size])
		}
		name = name[size:]
	}
	return b.String()
}

// Indent returns the [Block] of s with a prefix on, and a newline after, each line.
func Indent(s, prefix string) string {
	var b strings.Builder
	for line := range strings.SplitSeq(strings.Trim(Block(s), "\n"), "\n") {
		b.WriteString(prefix + line + "\n")
	}
	return b.String()
}

// Count returns "1 game" or "1,200 games".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Number returns n with its thousands separated.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Time returns a duration to the millisecond, or to a tenth of one if it is short.
func Time(d time.Duration) string {
	if d < 10*time.Millisecond {
		return strconv.FormatFloat(d.Seconds()*1000, 'f', 1, 64) + "ms"
	}
	return d.Round(time.Millisecond).String()
}

// Cell is like [Line], and keeps a spreadsheet from running untrusted text as a formula.
func Cell(s string) string {
	s = Line(s)
	if trimmed := strings.TrimSpace(s); trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
		return "'" + s
	}
	return s
}

package protocol

import (
	"regexp"
	"strings"
	"testing"
)

// eachText visits every text of up to so many pieces.
func eachText(pieces []string, most int, prefix string, visit func(string)) {
	visit(prefix)
	if most == 0 {
		return
	}
	for _, piece := range pieces {
		eachText(pieces, most-1, prefix+piece, visit)
	}
}

func TestNumeralsFollowTheirGrammar(t *testing.T) {
	grammar := regexp.MustCompile(`^[+-]?((\d+[.,]?\d*|\.\d+)([eE][+-]?\d+)?|(?i:nan|inf|infinity))$`)
	eachText([]string{"+", "-", "10", ".", ",", "e", "E", "NaN", "inf", "inity", "x"}, 5, "", func(word string) {
		if got := isNumeral(word); got != grammar.MatchString(word) {
			t.Fatalf("isNumeral(%q) = %t", word, got)
		}
	})
}

func TestOriginsFollowTheirGrammar(t *testing.T) {
	grammar := regexp.MustCompile(`(?i)^# ?turn:? (\d+) of (\d+)\.?$`)
	eachText([]string{"#", " ", "Turn", ":", " 3 OF", "\t40", ".", "-"}, 6, "", func(line string) {
		match := grammar.FindStringSubmatch(strings.Join(strings.Fields(line), " "))
		turn, limit, found := cutOrigin(line)
		if found != (match != nil) || found && (turn != match[1] || limit != match[2]) {
			t.Fatalf("cutOrigin(%q) = %q, %q, %t; the grammar gives %q", line, turn, limit, found, match)
		}
	})
}

package text

import (
	"runtime"
	"strings"
	"unicode"
)

// Command returns the words as a line for this system's shell.
func Command(words ...string) string {
	if runtime.GOOS == "windows" {
		return join(words, quoteForWindows)
	}
	return join(words, quoteForPOSIX)
}

// BotArgument returns the words of a bot's command as one argument, in the syntax
// that we read on every system.
func BotArgument(words ...string) string {
	// On Windows a backslash escapes nothing.
	return strings.ReplaceAll(join(words, quoteForPOSIX), `'\''`, `'"'"'`)
}

func join(words []string, quote func(string) string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

func isPlain(word, marks string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(marks, r)
	})
}

func quoteForPOSIX(word string) string {
	if isPlain(word, "-_./:=,+@%") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// quoteForWindows suits both cmd.exe and PowerShell, except that they expand variables
// even inside quotes.
func quoteForWindows(word string) string {
	if isPlain(word, `-_./:=+@\`) && word[0] != '@' {
		return word
	}
	parts := strings.Split(word, `"`)
	for i, part := range parts { // A backslash is an escape only before a quote.
		parts[i] += part[len(strings.TrimRight(part, `\`)):]
	}
	return `"` + strings.Join(parts, `\"`) + `"`
}

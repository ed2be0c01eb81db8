// Package secret keeps passwords and keys in a command line out of what is stored and shown.
package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// hidden stands in for what may be a secret.
const hidden = "REDACTED"

// secretName matches a variable or flag with a part such as "key", as in API_KEY or --api-key.
const secretName = `(?:[\w.-]*[_.-])?(?:(?:api|access|secret|tls|n)?key|\w*token|\w*secret|\w*password|passwd|pass|auth|creds|credentials)(?:[_.-][\w.-]*)?`

// secretValue matches one word of a bot's command line, which may have quotes.
const secretValue = `(?:"[^"]*"|'[^']*'|\\.|\S)+`

// keyPrefixes start the keys of well-known services.
const keyPrefixes = "sk- ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ xoxa- xoxb- xoxp- AIza"

// A redaction replaces what a pattern finds in an argument.
type redaction struct {
	pattern     *regexp.Regexp
	replacement string
}

const secretFlag = `(?is)^--?(?:nats|` + secretName + `)`

var takesSecret = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(secretFlag + `$`) })

var redactions = sync.OnceValue(func() []redaction {
	const afterName = "${1}" + hidden
	return []redaction{
		{regexp.MustCompile(`(` + secretFlag + `=).*`), afterName},
		// These look within a bot's command line.
		{regexp.MustCompile(`(?i)('` + secretName + `=)[^']*`), afterName},
		{regexp.MustCompile(`(?i)("` + secretName + `=)[^"]*`), afterName},
		{regexp.MustCompile(`(?i)([\s?&](?:-` + secretName + `\s+|` + secretName + `=))` + secretValue), afterName},
		{regexp.MustCompile(`(?i)^(` + secretName + `=)` + secretValue + `(\s)`), afterName + "${2}"}, // With no more, it is NAME=BOT.
		{regexp.MustCompile(`://\S*@`), "://" + hidden + "@"},
		{regexp.MustCompile(`(^|[\s='"])(?:` + strings.ReplaceAll(keyPrefixes, " ", "|") + `)[\w-]{6,}`), afterName},
	}
})

// clues has a word from all that the patterns can find, in capitals.
var clues = strings.Fields("KEY TOKEN SECRET PASS AUTH CREDS CREDENTIALS NATS :// " + strings.ToUpper(keyPrefixes))

// hasClue spares most commands the compiling of the patterns, which takes as long as ten turns.
func hasClue(arg string) bool {
	folded := strings.ToUpper(strings.ToLower(arg))
	return slices.ContainsFunc(clues, func(clue string) bool { return strings.Contains(folded, clue) })
}

// Redact hides a NATS server's address, the login in any URL, a word that starts as a well-known
// service's keys do, and the value of any variable or flag that is named like a secret. It takes
// a command's own arguments, any of which may be a bot's whole command line.
func Redact(args []string) []string {
	if !slices.ContainsFunc(args, hasClue) {
		return slices.Clone(args)
	}
	redacted := make([]string, len(args))
	for i, arg := range args {
		if i > 0 && takesSecret().MatchString(args[i-1]) {
			arg = hidden
		}
		for _, r := range redactions() {
			arg = r.pattern.ReplaceAllString(arg, r.replacement)
		}
		redacted[i] = arg
	}
	return redacted
}

var secretSetting = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?is)^(` + secretName + `=).*`) })

// RedactWords is like [Redact] for the words of a bot's command line, among which NAME=VALUE
// is a variable.
func RedactWords(words []string) []string {
	redacted := Redact(words)
	for i, word := range redacted {
		if hasClue(word) {
			redacted[i] = secretSetting().ReplaceAllString(word, "${1}"+hidden)
		}
	}
	return redacted
}

// Replacements returns pairs for [strings.NewReplacer] that hide what [RedactWords] does in any
// text. They leave values so short that other text would hold them by chance.
func Replacements(words []string) (pairs []string) {
	const shortest = 6
	for i, redacted := range RedactWords(words) {
		kept := strings.Split(redacted, hidden)
		rest := strings.TrimPrefix(words[i], kept[0])
		for _, next := range kept[1:] {
			value := rest
			if next != "" {
				value, rest, _ = strings.Cut(rest, next)
			}
			if len(value) >= shortest {
				pairs = append(pairs, value, hidden)
			}
		}
	}
	return pairs
}

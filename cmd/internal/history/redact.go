package history

import (
	"regexp"
	"sync"
)

// hidden stands in the record for what may be a secret.
const hidden = "REDACTED"

// secretName matches a variable or flag with a part such as "key", as in API_KEY or --api-key.
const secretName = `(?:[\w.-]*[_.-])?(?:(?:api|access|secret|tls|n)?key|\w*token|\w*secret|\w*password|passwd|pass|auth|creds|credentials)(?:[_.-][\w.-]*)?`

// secretValue matches one word of a bot's command line, which may have quotes.
const secretValue = `(?:"[^"]*"|'[^']*'|\\.|\S)+`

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
		// Within a bot's command line:
		{regexp.MustCompile(`(?i)('` + secretName + `=)[^']*`), afterName},
		{regexp.MustCompile(`(?i)("` + secretName + `=)[^"]*`), afterName},
		{regexp.MustCompile(`(?i)([\s?&](?:-` + secretName + `\s+|` + secretName + `=))` + secretValue), afterName},
		{regexp.MustCompile(`(?i)^(` + secretName + `=)` + secretValue + `(\s)`), afterName + "${2}"}, // with no more, it is NAME=BOT
		{regexp.MustCompile(`://\S*@`), "://" + hidden + "@"},
	}
})

// redact hides a NATS server's address, the login in any URL, and the value of any variable or
// flag that is named like a secret, whether it is ours or is within a bot's argument.
func redact(args []string) []string {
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

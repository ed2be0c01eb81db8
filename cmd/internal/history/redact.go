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

type secretPatterns struct {
	flag    *regexp.Regexp // a whole argument, after which comes its value
	setting *regexp.Regexp // a whole argument that holds its value, which follows the first group
	inner   *regexp.Regexp // within an argument; the value follows the first group
	login   *regexp.Regexp // in a URL
}

var secrets = sync.OnceValue(func() secretPatterns {
	const flag = `--?(?:nats|` + secretName + `)`
	return secretPatterns{
		flag:    regexp.MustCompile(`(?i)^` + flag + `$`),
		setting: regexp.MustCompile(`(?is)^(` + flag + `=).*`),
		inner:   regexp.MustCompile(`(?i)([\s?&'"](?:-` + secretName + `\s+|` + secretName + `=))` + secretValue),
		login:   regexp.MustCompile(`://\S*@`),
	}
})

// redact hides a NATS server's address, the login in any URL, and the value of any variable or
// flag that is named like a secret, whether it is ours or is within a bot's argument.
func redact(args []string) []string {
	patterns := secrets()
	redacted := make([]string, len(args))
	for i, arg := range args {
		if i > 0 && patterns.flag.MatchString(args[i-1]) {
			arg = hidden
		}
		arg = patterns.setting.ReplaceAllString(arg, "${1}"+hidden)
		arg = patterns.inner.ReplaceAllString(arg, "${1}"+hidden)
		redacted[i] = patterns.login.ReplaceAllString(arg, "://"+hidden+"@")
	}
	return redacted
}

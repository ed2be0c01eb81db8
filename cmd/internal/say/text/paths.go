package text

import (
	"regexp"
	"sync"
)

// folders matches those of an absolute path, on any system, and the character before them. Any
// but the first may have a few spaces in its name.
var folders = sync.OnceValue(func() *regexp.Regexp {
	const word, separator = `[^\s/\\:"<>|]+`, `[/\\]+`
	return regexp.MustCompile(`(^|[\s"'(\[<=,]|file://)(?:/[\pL.]` + word + `|[A-Za-z]:)` + separator + `(?:` + word + `(?: ` + word + `){0,5}[/\\])*`)
})

// WithoutPaths leaves only the last part of each absolute path. The rest means nothing to a
// reader on another machine, and is not theirs to know.
func WithoutPaths(s string) string { return folders().ReplaceAllString(s, "$1…/") }

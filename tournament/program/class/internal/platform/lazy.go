package platform

import (
	"regexp"
	"sync"
)

// lazyRegexp compiles a pattern on first use, as every bundled bot starts this program.
func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

package upload

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/text"
)

// forEntrant returns output as it is stored and shown: plain text of a bounded size, without
// paths that mean nothing away from the server.
func (j *judgement) forEntrant(output string) string {
	output = strings.ToValidUTF8(output, "\ufffd")
	output = shorten(output, filepath.Dir(j.path()), `/?`, "")
	output = shorten(output, filepath.Dir(j.inbox.dir), `/`, "…/")
	if cache, err := os.UserCacheDir(); err == nil {
		output = shorten(output, filepath.Join(cache, "planetwars"), `(/[\w-]+){0,3}`, "…")
	}
	if home, err := os.UserHomeDir(); err == nil && filepath.Dir(home) != home {
		output = shorten(output, home, `/`, "~/")
	}
	return clip(text.Block(output))
}

// shorten replaces a folder's path, with or without its links, and what follows by a pattern.
func shorten(output, dir, following, short string) string {
	spellings := regexp.QuoteMeta(strings.ToValidUTF8(dir, "\ufffd"))
	if actual, err := filepath.EvalSymlinks(dir); err == nil {
		spellings += "|" + regexp.QuoteMeta(strings.ToValidUTF8(actual, "\ufffd"))
	}
	return regexp.MustCompile(`\B(`+spellings+`)`+following).ReplaceAllLiteralString(output, short)
}

// clip keeps the start, which has the first error, and the end, which has the verdict.
func clip(output string) string {
	const mark, end = "\n…\n", maxOutputBytes / 4
	if len(output) <= maxOutputBytes {
		return output
	}
	return strings.ToValidUTF8(output[:maxOutputBytes-end-len(mark)]+mark+output[len(output)-end:], "")
}

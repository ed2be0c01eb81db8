package upload

import (
	"path/filepath"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// forEntrant returns output as it is stored and shown: plain text of a bounded size, without
// the server's paths.
func (j *judgement) forEntrant(output string) string {
	dir := filepath.Dir(j.path())
	for _, spelling := range []string{safefile.RealPath(dir), dir} {
		output = strings.ReplaceAll(output, spelling+string(filepath.Separator), "")
	}
	return clip(text.Block(text.WithoutPaths(strings.ToValidUTF8(output, "\ufffd"))))
}

// clip keeps the start, which has the first error, and the end, which has the verdict.
func clip(output string) string {
	const mark, end = "\n…\n", maxOutputBytes / 4
	if len(output) <= maxOutputBytes {
		return output
	}
	return strings.ToValidUTF8(output[:maxOutputBytes-end-len(mark)]+mark+output[len(output)-end:], "")
}

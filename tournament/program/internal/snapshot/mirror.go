package snapshot

import (
	"path/filepath"
	"strings"
)

// A Mirror is a folder in which every absolute path has a counterpart.
type Mirror string

// Path returns the counterpart of an absolute path.
func (m Mirror) Path(original string) string {
	volume := filepath.VolumeName(original)
	return filepath.Join(string(m), volumeEscaper.Replace(volume), original[len(volume):])
}

// A Windows volume, such as C: or \\host\share, becomes one folder.
var (
	volumeEscaper   = strings.NewReplacer(":", "%3A", `\`, "%5C")
	volumeUnescaper = strings.NewReplacer("%3A", ":", "%5C", `\`)
)

// Original is the inverse of Path.
func (m Mirror) Original(path string) string {
	rest := strings.TrimPrefix(path, string(m))
	if filepath.IsAbs(rest) || rest == "" {
		return rest
	}
	volume, rest, _ := strings.Cut(rest[1:], string(filepath.Separator))
	return volumeUnescaper.Replace(volume) + string(filepath.Separator) + rest
}

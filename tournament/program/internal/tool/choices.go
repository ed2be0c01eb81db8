package tool

import (
	"strings"
	"unicode"
)

// versionFiles are those in which a project tells a version manager what it wants.
var versionFiles = []string{
	".python-version", ".ruby-version", ".node-version", ".perl-version", ".php-version", ".go-version", ".java-version",
	".tool-versions", "rust-toolchain", "rust-toolchain.toml",
}

// VersionChoices returns, by name, those of a folder's files that only name versions, and
// so are safe to show to a version manager. read returns nothing for a file that is missing.
func VersionChoices(read func(name string) []byte) map[string][]byte {
	choices := map[string][]byte{}
	for _, name := range versionFiles {
		marks := " \t\r\n#"
		if strings.HasPrefix(name, "rust-") {
			marks += `[]=",`
		}
		if content := read(name); len(content) > 0 && isPlain(string(content), marks) {
			choices[name] = content
		}
	}
	return choices
}

// isPlain reports whether text has only the marks and what a version's name may, and so
// is neither a path nor a command.
func isPlain(text, marks string) bool {
	return !strings.Contains(text, "..") && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._+-"+marks, r)
	})
}

package botarg

import (
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program"
)

// splitLine returns the words of a command line. Quotes work as in a shell, unless all of
// them are in the names of files, as in "python3 O'Neil/main.py": PlayGame.jar splits
// on white space alone, so its users' scripts quote nothing.
func splitLine(line string) ([]string, error) {
	words := strings.Fields(line)
	if slices.ContainsFunc(words, hasShellSyntax) && !slices.ContainsFunc(words, needsShellSyntax) {
		return words, nil
	}
	return program.Split(line)
}

func hasShellSyntax(word string) bool { return strings.ContainsAny(word, "'\"`\\()&;|<>") }

func needsShellSyntax(word string) bool {
	const operators = `\&;|<>` // A stray file named ">" does not make a redirection a name.
	return hasShellSyntax(word) && (!exists(word) || strings.Trim(word, operators) == "")
}

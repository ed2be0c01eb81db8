package dataset

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/safefile"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/tournament"
)

// Stdin is the argument for a replay on the standard input.
const Stdin = "-"

// An Input is a run's folder, or one replay.
type Input struct {
	Path    string
	archive *tournament.Archive // nil for a replay
}

// Open refuses to take a game twice, which would give it twice the weight.
func Open(paths []string) (inputs []Input, err error) {
	given := map[string]string{} // by real path
	for _, path := range paths {
		in, err := open(path)
		if err != nil {
			return nil, err
		}
		place := safefile.RealPath(path)
		if earlier, repeated := given[place]; repeated {
			return nil, fmt.Errorf("%s is given twice, the second time as %s", earlier, path)
		}
		given[place] = path
		inputs = append(inputs, in)
	}
	for _, in := range inputs {
		place := safefile.RealPath(in.Path)
		dir := filepath.Dir(filepath.Dir(place))
		if folder, found := given[dir]; found && place == tournament.ReplayPath(dir, idOfFile(place)) {
			return nil, fmt.Errorf("%s is given twice, as it is one of the games in %s", in.Path, folder)
		}
	}
	return inputs, nil
}

func open(path string) (Input, error) {
	if path == Stdin {
		return Input{Path: path}, nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return Input{}, fmt.Errorf("%w%s", err, text.Suggest(path, text.Neighbours(path)))
	}
	in := Input{Path: path}
	if info.IsDir() {
		in.archive, err = tournament.OpenArchive(path)
	}
	return in, err
}

// idOfFile returns a replay's name without its extensions. That of a folder's replay is the
// id of its game.
func idOfFile(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), ".gz")
	for _, extension := range []string{".json", ".html"} {
		if id, found := strings.CutSuffix(name, extension); found && id != "" {
			return id
		}
	}
	return name
}

package dataset

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/course/alias"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// Stdin is the argument for a replay on the standard input.
const Stdin = "-"

// An Input is a run's folder, or one replay.
type Input struct {
	Path    string
	folder  *tournament.Folder // It is nil for a replay.
	bots    []rundir.Bot       // These are the folder's.
	aliases alias.Table        // They are those of the folder that it is, or lies in.
}

// Open refuses to take a game twice, which would give it twice the weight.
func Open(paths []string) (inputs []Input, err error) {
	given := map[string]string{} // Its keys are real paths.
	read := ledgers{}
	for _, path := range paths {
		in, err := open(path, read)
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
		if folder, found := given[dir]; found && place == rundir.ReplayPath(dir, idOfFile(place)) {
			return nil, fmt.Errorf("%s is given twice, as it is one of the games in %s", in.Path, folder)
		}
	}
	return inputs, nil
}

// ledgers holds the aliases of each folder that has been read.
type ledgers map[string]alias.Table

func (read ledgers) aliasesOf(dir string) (alias.Table, error) {
	if read[dir] == nil {
		ledger, err := course.Read(dir)
		if err != nil {
			return nil, err
		}
		read[dir] = ledger.Aliases()
	}
	return read[dir], nil
}

func open(path string, ledgers ledgers) (Input, error) {
	in := Input{Path: path}
	if path == Stdin {
		return in, nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return in, fmt.Errorf("%w%s", err, text.Suggest(path, text.Neighbours(path)))
	}
	if !info.IsDir() {
		in.aliases, err = ledgers.aliasesOf(rundir.OfReplay(path))
		return in, err
	}
	if in.folder, err = tournament.NewFolder(path); err != nil {
		return in, err
	}
	in.bots = in.folder.Bots()
	in.aliases, err = ledgers.aliasesOf(path)
	return in, cmp.Or(in.folder.CheckRules(), err)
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

// namesOf returns real names, and then their public ones.
func (in Input) namesOf(names ...string) []string {
	all := slices.Clone(names)
	for _, name := range names {
		all = append(all, in.aliases.Name(name))
	}
	return all
}

package twins

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// WriteSources makes a private folder with a folder for each entrant's current version, and returns
// how many those are. They are flat, as MOSS would take each subfolder for another entrant.
func WriteSources(ctx context.Context, dir string, m rundir.Manifest, out string) (int, error) {
	entrants, _ := versions(m)
	if len(entrants) == 0 {
		return 0, fmt.Errorf("%s has no entrant with files of their own", dir)
	}
	return len(entrants), safefile.WriteFolder(out, func(draft string) error {
		folders := plainNames{}
		for _, b := range entrants {
			if err := writeVersion(ctx, program.KeptIn(dir, b), filepath.Join(draft, folders.take(b.Label()))); err != nil {
				return err
			}
		}
		return os.Chmod(draft, 0o700)
	})
}

func writeVersion(ctx context.Context, kept program.Kept, folder string) error {
	version, err := kept.List()
	if err != nil {
		return err
	}
	if err := os.Mkdir(folder, 0o777); err != nil {
		return err
	}
	files := plainNames{}
	for _, path := range version.Paths {
		if err := cmp.Or(ctx.Err(), copyFile(path, filepath.Join(folder, files.take(filepath.Base(path))))); err != nil {
			return err
		}
	}
	return nil
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// awkward matches what a shell, a pattern or a file system would not take as part of a name.
var awkward = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[.-]|[^\pL\pM\pN._-]`)
})

// plainNames counts the uses of each name in a folder, whatever its case.
type plainNames map[string]int

// take returns a free name. A number goes in front, so that a file keeps its extension.
func (uses plainNames) take(wanted string) string {
	wanted = awkward().ReplaceAllString(wanted, "_")
	key := strings.ToLower(wanted)
	if uses[key]++; uses[key] > 1 {
		return uses.take(fmt.Sprint(uses[key], "-", wanted))
	}
	return wanted
}

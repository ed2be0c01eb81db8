package sandbox

import (
	"path/filepath"
	"slices"
	"strconv"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
)

// scratchRoot is where [withScratch] makes file systems. Every Linux has the folder,
// and no bot is shown it.
const scratchRoot = "/sys"

// scratchScript makes a file system of each size before "--", numbered from 0.
const scratchScript = `mount -n -t tmpfs tmpfs ` + scratchRoot + ` || exit; i=0; ` +
	`while [ "$1" != -- ]; do ` +
	`mkdir ` + scratchRoot + `/$i && mount -n -t tmpfs -o "size=$1,mode=755" tmpfs ` + scratchRoot + `/$i || exit; ` +
	`i=$((i+1)); shift; done; shift; exec "$@"`

// mountArguments returns bubblewrap's arguments for the mounts, and the sizes of the
// private file systems that it cannot make itself.
func (s *Sandbox) mountArguments(mounts []mount) (args, sizes []string) {
	for _, m := range mounts {
		size := strconv.FormatInt(m.bytes, 10)
		switch {
		case m.from == m.at && filepath.Dir(m.at) == "/" && paths.Within(paths.Real(m.at), "/usr") && m.at != "/usr":
			// A link is cheaper than a mount, and /bin is one on most systems.
			args = append(args, "--symlink", paths.Real(m.at), m.at)
		case m.from != "":
			args = append(args, "--ro-bind-try", m.from, m.at)
		case s.lacksSize:
			args = append(args, "--bind", scratchRoot+"/"+strconv.Itoa(len(sizes)), m.at)
			sizes = append(sizes, size)
		default:
			args = append(args, "--size", size, "--tmpfs", m.at)
		}
	}
	return args, sizes
}

// withScratch runs a command in a namespace that has file systems of the given sizes.
// Bubblewrap before 0.7 cannot limit their size, and without a limit a bot could
// fill the machine's memory.
func withScratch(sizes, command []string) []string {
	if len(sizes) == 0 {
		return command
	}
	outer := []string{"/usr/bin/unshare", "--map-root-user", "--mount", "/bin/sh", "-c", scratchScript, "sh"}
	return slices.Concat(outer, sizes, []string{"--"}, command)
}

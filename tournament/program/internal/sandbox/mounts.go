package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// systemPaths are the runtimes and the settings that they cannot start without. The links
// in /usr are no guide to those, as some lead to private keys. Files in which a site keeps
// passwords, such as Maven's settings.xml and R's Renviron.site, are left out.
var systemPaths = []string{
	"/usr", "/bin", "/sbin", "/lib*",
	"/etc/alternatives", "/etc/ld.so.cache", "/etc/localtime", "/etc/crypto-policies",
	"/etc/java*", "/etc/python*", "/etc/mono", "/etc/perl", "/etc/php*",
}

// rarerPaths are like systemPaths. Each mount slows every start, so they are spared the bots that
// are executables, or run under one of the commonest interpreters.
var rarerPaths = []string{
	"/etc/ssl/certs/java",
	"/etc/R/Renviron", "/etc/R/ldpaths", "/etc/R/Makeconf", "/etc/maven/m2.conf", "/etc/maven/logging", "/etc/groovy",
	"/etc/fpc*.cfg", "/etc/ldc2.conf", "/etc/nim", "/etc/ocamlfind.conf", "/etc/racket", "/var/lib/ghc", "/var/lib/gems",
}

// A mount is what a command finds at one path.
type mount struct {
	at    string
	from  string // It is what it can read there, or "" for an empty, private file system.
	bytes int64  // It is the size of that file system.
}

func readOnly(from, at string) mount { return mount{at: at, from: from} }

func scratch(at string, bytes int64) mount { return mount{at: at, bytes: bytes} }

// mounts lays out the file system of a command that runs in dir.
func (s *Sandbox) mounts(v View, dir string) []mount {
	room := int64(scratchBytes)
	if v.Build {
		room = buildScratchBytes
	}
	private := []string{"/dev/shm", "/tmp"}
	all := []mount{scratch("/dev/shm", room), scratch("/tmp", room)}
	for i, folder := range v.Copies {
		private = append(private, folder.At)
		all = append(all, readOnly(folder.From, originalOf(i)), scratch(folder.At, room+v.Bytes))
	}
	if !paths.WithinAny(dir, private) && canCover(dir) {
		private = append(private, dir)
		all = append(all, scratch(dir, room))
	}
	shown := s.runtimes(v, private)
	for _, path := range shown {
		all = append(all, readOnly(path, path))
	}
	all = append(all, s.masks(shown, private)...)
	for _, bind := range v.ReadOnly {
		all = append(all, readOnly(bind.From, bind.At))
	}

	// Outer folders come first, or they would cover the inner ones.
	slices.SortStableFunc(all, func(a, b mount) int { return len(a.at) - len(b.at) })
	return all
}

// canCover reports whether a private folder at dir would leave the system in view.
func canCover(dir string) bool { return !paths.IsSystem(dir) && !paths.Within("/usr/local", dir) }

func isRarer(program string) bool {
	return !slices.Contains([]string{"python", "node", "java"}, strings.TrimRight(filepath.Base(program), "0123456789."))
}

// runtimes returns the paths that show the system and the tools.
func (s *Sandbox) runtimes(v View, private []string) (shown []string) {
	patterns := systemPaths
	if v.Build || slices.ContainsFunc(v.Tools, isRarer) {
		patterns = slices.Concat(systemPaths, rarerPaths)
	}
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern) // The patterns are valid.
		shown = append(shown, matches...)
	}
	for _, program := range v.Tools {
		for _, path := range tool.Installation(program) {
			if slices.Contains(private, path) { // The bot's folder is itself the installation.
				path = filepath.Join(path, "bin")
			}
			inView := slices.ContainsFunc(shown, func(outer string) bool {
				return paths.Within(path, outer) && !covers(private, path, outer)
			})
			if !inView && !s.Hides(path, v.Own) && !s.isAmongResults(path, v.Own) {
				shown = append(shown, path)
			}
		}
	}
	return shown
}

// isAmongResults reports whether a path lies in a hidden tournament's folder, and is not
// the bot's own. A bot that is kept there has its rivals for neighbours.
func (s *Sandbox) isAmongResults(path, own string) bool {
	path = paths.Real(path)
	return !paths.Within(path, paths.Real(own)) && slices.ContainsFunc(s.hidden, func(hidden string) bool {
		return paths.Within(path, hidden) && snapshot.IsResults(hidden)
	})
}

// covers reports whether one of the private folders lies between path and outer.
func covers(private []string, path, outer string) bool {
	return slices.ContainsFunc(private, func(folder string) bool { return paths.Within(path, folder) && paths.Within(folder, outer) })
}

// masks cover the hidden paths that lie in what is shown.
func (s *Sandbox) masks(shown, private []string) (masks []mount) {
	for _, outer := range shown {
		actual := paths.Real(outer)
		for _, hidden := range s.hidden {
			if !paths.Within(hidden, actual) || s.insideHidden(hidden) {
				continue
			}
			info, err := os.Stat(hidden)
			at := filepath.Join(outer, paths.Relative(hidden, actual))
			switch {
			case err != nil || covers(private, at, outer):
			case info.IsDir():
				masks = append(masks, scratch(at, 4096))
			default:
				masks = append(masks, readOnly(os.DevNull, at))
			}
		}
	}
	return masks
}

func (s *Sandbox) insideHidden(path string) bool {
	return slices.ContainsFunc(s.hidden, func(outer string) bool { return outer != path && paths.Within(path, outer) })
}

func environment(tools []string) []string {
	var dirs []string
	for _, program := range tools {
		dirs = append(dirs, filepath.Dir(program))
	}
	path := strings.Join(slices.Compact(append(dirs, "/usr/local/bin", "/usr/bin", "/bin")), ":")
	variables := []string{"PATH=" + path, "HOME=/tmp", "LANG=C.UTF-8"}
	if paths.Exists(filepath.Join(tool.UserBase(), "lib")) {
		variables = append(variables, "PYTHONUSERBASE="+tool.UserBase())
	}
	return variables
}

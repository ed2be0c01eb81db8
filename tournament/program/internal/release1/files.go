package release1

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
)

// A fileSet is files that belong to a bot.
type fileSet struct {
	root  string   // an absolute folder
	files []string // relative to root
	entry bool     // files[0] is named on the command line, so only its content matters
}

// digest hashes the files' contents and relative names, but not where they are.
func (s fileSet) digest(skip map[string]bool) (string, error) {
	all := sha256.New()
	for i, name := range s.files {
		if skip[filepath.Join(paths.Real(s.root), name)] {
			continue
		}
		file, err := os.Open(filepath.Join(s.root, name))
		if err != nil {
			return "", err
		}
		one := sha256.New()
		_, err = io.Copy(one, file)
		file.Close()
		if err != nil {
			return "", err
		}
		if s.entry && i == 0 {
			name = ""
		}
		fmt.Fprintf(all, "%q %x\n", filepath.ToSlash(name), one.Sum(nil))
	}
	return hex.EncodeToString(all.Sum(nil)), nil
}

// scratchName matches what bots, editors and compilers leave beside a source.
// Counting it would make a bot change by playing.
var scratchName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\.|^(log|core)$|~$|\.(log(\.\d+)?|tmp|err|o|swp)$|(log|debug|err|out).*\.txt$`)
})

const maxBotFiles = 20_000

// walkFolder returns the files below root that keep accepts, in a fixed order. It
// leaves out scratch files and tournament folders.
func walkFolder(root string, keep func(name string) bool) (fileSet, error) {
	set, seen := fileSet{root: root}, 0
	folder := os.DirFS(root)
	err := fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		switch seen++; {
		case err != nil:
			return err
		case seen > maxBotFiles:
			return fmt.Errorf("%s holds more than the limit of %d files; give the bot a folder of its own", root, maxBotFiles)
		case path == ".":
			return nil
		case entry.IsDir() && (isScratchFolder(entry.Name()) || isTournamentFolder(filepath.Join(root, path))):
			return fs.SkipDir
		}
		if paths.IsFile(filepath.Join(root, path)) && !scratchName().MatchString(entry.Name()) && keep(entry.Name()) {
			set.files = append(set.files, filepath.FromSlash(path))
		}
		return nil
	})
	return set, err
}

func isScratchFolder(name string) bool {
	return name[0] == '.' || name == "__pycache__" || name == "__MACOSX"
}

func isTournamentFolder(dir string) bool { return paths.Exists(filepath.Join(dir, "games.jsonl")) }

var scriptExtensions = []string{".py", ".pyc", ".js", ".mjs", ".cjs", ".ts", ".rb", ".jar", ".java", ".go", ".sh", ".pl", ".php", ".lua", ".lisp", ".exe", ".dll"}

// family groups the extensions of files that can use one another, and is ""
// for anything but code.
func family(name string) string {
	switch extension := strings.ToLower(filepath.Ext(name)); extension {
	case ".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp":
		return ".c"
	case ".mjs", ".cjs", ".ts":
		return ".js"
	case ".class":
		return extension
	default:
		if slices.Contains(scriptExtensions, extension) {
			return extension
		}
		return ""
	}
}

// withCompanions returns a file and whatever beside it that file uses, directly
// or not: modules that it imports, and files that it mentions by full name. Its
// other neighbours may well be other bots.
func withCompanions(path string) (fileSet, error) {
	set := fileSet{root: filepath.Dir(path), files: []string{filepath.Base(path)}, entry: true}
	neighbours, _ := os.ReadDir(set.root) // a folder that cannot be listed shows none
	for i := 0; i < len(set.files); i++ {
		user := set.files[i]
		words, modules := mentions(filepath.Join(set.root, user))
		for _, n := range neighbours {
			name := n.Name()
			var used []string
			switch module := modules[strings.TrimSuffix(name, filepath.Ext(name))]; {
			case n.IsDir() && module:
				inside, err := walkFolder(filepath.Join(set.root, name), func(file string) bool { return family(file) == family(user) })
				if err != nil {
					return set, err
				}
				for _, file := range inside.files {
					used = append(used, filepath.Join(name, file))
				}
			case module && family(name) == family(user), words[name] && !scratchName().MatchString(name):
				used = []string{name}
			}
			for _, file := range used {
				if paths.IsFile(filepath.Join(set.root, file)) && !slices.Contains(set.files, file) {
					set.files = append(set.files, file)
				}
			}
		}
	}
	return set, nil
}

var (
	fileWord   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`/[\pL\d_.+-]+|[\pL\d_+-]+\.[\pL\d_.+-]+`) })
	moduleWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL\d_-]+`) })
	importLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^.*\b(import|from|require|require_relative|include|load)\b.*$`)
	})
)

// mentions returns the words of a source file that could be file names, and
// those that could be the names of modules that it uses.
func mentions(path string) (files, modules map[string]bool) {
	const maxSource = 4 << 20
	files, modules = map[string]bool{}, map[string]bool{}
	if info, err := os.Stat(path); err != nil || info.Size() > maxSource {
		return files, modules
	}
	source, _ := os.ReadFile(path) // digest reports an unreadable file
	kind, imports := family(path), source
	switch binary := bytes.IndexByte(source, 0) >= 0; {
	case kind == ".java" || kind == ".class": // any name may be a class
	case binary || kind == "" && !bytes.HasPrefix(source, []byte("#!")):
		return files, modules
	default:
		imports = bytes.Join(importLine().FindAll(source, -1), []byte("\n"))
	}
	for _, word := range fileWord().FindAll(source, -1) {
		files[strings.TrimPrefix(string(word), "/")] = true
	}
	for _, word := range moduleWord().FindAll(imports, -1) {
		modules[string(word)] = true
	}
	return files, modules
}

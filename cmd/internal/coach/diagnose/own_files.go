package diagnose

import (
	"archive/zip"
	"bufio"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// overlooked pairs the errors for a missing module with the hints for one that the bot
// has. The file is the end of that module's path, made from the pattern's groups.
var overlooked = []struct{ pattern, file, hint string }{
	{`([^/\\"]+)[/\\][^/\\"]+\.py", line .*\n(?:    .*\n)*ModuleNotFoundError: No module named '(\w+)'`, "$1/$2.py",
		python2Hint + "\nIn Python 3, a package's module imports its neighbour with \"from . import NAME\"."},
	{`Can't locate (\S+) in @INC`, "$1", searchPathHint("PERL5LIB=FOLDER")},
	{`cannot load such file -- (\S+?)(?:\.rb)? `, "$1.rb", searchPathHint("RUBYLIB=FOLDER")},
	{`module '(\w+)' not found`, "$1.lua", searchPathHint("LUA_PATH=FOLDER/?.lua")},
}

func searchPathHint(setting string) string {
	return "The bot has that module, but its interpreter does not look there. Name the module's folder\n" +
		`in a planetwars.toml, as in: run = "env ` + setting + ` MAIN_FILE"`
}

// ownFileHint explains a fault that only a look at the bot's files can.
func (c Case) ownFileHint(said string) string {
	files, done := c.files()
	defer done()
	for _, o := range overlooked {
		pattern := regexp.MustCompile(o.pattern)
		match := pattern.FindString(said)
		if match == "" {
			continue
		}
		end := "/" + pattern.ReplaceAllString(match, o.file)
		isModule := func(name string) bool { return strings.HasSuffix("/"+strings.Replace(name, "/__init__.", ".", 1), end) }
		if findFile(files, isModule) != "" {
			return o.hint
		}
	}
	// A shell's errors name its script. Git's shell for Windows reads any line ends.
	if blamed := regexp.MustCompile(`([^\s/]+\.sh): (?:line )?\d+: `).FindStringSubmatch(said); blamed != nil && runtime.GOOS != "windows" {
		if script := findFile(files, func(name string) bool { return path.Base(name) == blamed[1] && hasCRLF(files, name) }); script != "" {
			return blamed[1] + " has Windows line ends (CRLF), which a shell cannot read. Save it with LF line ends."
		}
	}
	return ""
}

// files returns the bot's folder or zip archive, or nil.
func (c Case) files() (_ fs.FS, done func()) {
	dir := c.Bot.Path
	if isFile(dir) {
		if archive, err := zip.OpenReader(dir); err == nil {
			return archive, func() { archive.Close() }
		}
		dir = filepath.Dir(dir)
		if c.Remote { // Its neighbours are not its own.
			dir = ""
		}
	}
	if dir == "" {
		return nil, func() {}
	}
	return os.DirFS(dir), func() {}
}

// findFile returns the first regular file that is wanted, or "". It gives up on a huge folder.
func findFile(files fs.FS, wanted func(name string) bool) (found string) {
	if files == nil {
		return ""
	}
	left := 10_000
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error { // It is only for a hint.
		if err == nil && entry.Type().IsRegular() && wanted(name) {
			found = name
		}
		if left--; left == 0 || found != "" {
			return fs.SkipAll
		}
		return nil
	})
	return found
}

func hasCRLF(files fs.FS, name string) bool {
	file, err := files.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	line, _ := bufio.NewReader(file).ReadSlice('\n') // A longer line is no script's.
	return strings.HasSuffix(string(line), "\r\n")
}

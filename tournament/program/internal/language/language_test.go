package language

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func projectOf(files map[string]string) *Project {
	return &Project{
		Folder: true,
		Files:  func() []string { return slices.Sorted(maps.Keys(files)) },
		Read:   func(name string) []byte { return []byte(files[name]) },
	}
}

func TestChoose(t *testing.T) {
	const (
		reads, guard, c = "input()", `if __name__ == "__main__":`, "int main() {}"
		shell, binary   = "#!/bin/sh", "\x7fELF"
	)
	type files = map[string]string
	for _, test := range []struct {
		want string // a file, or part of an error
		files
	}{
		{"MyBot.py", files{"MyBot.py": "", "main.py": reads, "other.py": reads}},
		{"player.py", files{"player.py": reads, "lib/main.py": guard, "util.py": ""}},
		{"anything.rb", files{"anything.rb": "", "README": ""}},
		{"player", files{"player": shell, "README": ""}},

		// Source comes before what may have been built from it, and before its wrapper.
		{"src/player.cc", files{"MyBot": binary, "src/player.cc": c}},
		{"Bot.java", files{"Bot.java": "void main()", "MyBot.jar": ""}},
		{"bot.py", files{"run.sh": shell, "bot.py": reads}},

		// A helper never plays under the bot's name.
		{"MyBot.pl", files{"MyBot.pl": "", "opponents/sparring.py": reads}},
		{"MyBot", files{"MyBot": binary, "helpers/sparring.py": reads}},
		{"MyBot", files{"MyBot": shell, "train.py": guard}},
		{"MyBot.hs", files{"MyBot.hs": "", "helpers/plot.py": reads}},
		{"MyBot.lua", files{"MyBot.lua": "", "example_bots/A.java": "void main()", "tools/PlayGame.jar": ""}},
		{"src/bot/MyBot.py", files{"archive/v1/MyBot.py": reads, "old-bots/MyBot.py": reads, "src/bot/MyBot.py": reads}},
		{"current/bot/MyBot.py", files{"archive/v1/MyBot.py": reads, "current/bot/MyBot.py": reads}},
		{"tree/bt_bot.py", files{"run.py": guard + `os.system("java -jar PlayGame.jar")`, "tree/bt_bot.py": reads, "opponent_bots/a.py": reads}},
		{"src/bot/A.java", files{"tcp.c": c, "src/bot/A.java": "void main()", "src/utils/TCP.java": "void main()"}},
		{"src/main.rs", files{"build.rs": "fn main() {}", "src/main.rs": "fn main() {}"}},
		{"a.c", files{"a.c": c, "tests/main.c": c}},

		{"Makefile", files{"Makefile": "", "a.c": c, "b.c": c}},
		{"Makefile", files{"Makefile": "", "MyBot.hs": ""}},
		{"main.py", files{"Makefile": "", "main.py": ""}},
		{"several programs (x.py, y.py)", files{"Makefile": "", "x.py": reads, "y.py": reads}},
		{"holds no bot", files{"essay.txt": "", "lib.c": ""}},
	} {
		p := projectOf(test.files)
		_, err := p.Choose(func(name string) bool { return test.files[name] == binary })
		if err == nil && p.Main != test.want || err != nil && !strings.Contains(err.Error(), test.want) || err != nil && test.files[test.want] != "" {
			t.Errorf("%v: got %q and error %v, want %s", slices.Sorted(maps.Keys(test.files)), p.Main, err, test.want)
		}
	}
}

func TestPython2IsRecognised(t *testing.T) {
	for source, want := range map[string]bool{
		`print "go"`:                           true,
		"if x: print x":                        true,
		`print >>sys.stderr, x`:                true,
		"try: x\nexcept IOError, e: y":         true,
		"line = raw_input()":                   true,
		"if x:\n        a\n\tb":                true,
		"import old":                           true,
		`print("go")`:                          false,
		`print ("go")`:                         false,
		`# print "go"`:                         false,
		"'''\nprint this\n'''":                 false,
		`x = "; print y"`:                      false,
		"printer = print":                      false,
		"except (A, B):":                       false,
		"if x:\n\ta\n\tb\nif y:\n    c":        false,
		"if x:\n\tf(a,\n        b)\n\tc":       false,
		"raw_input = input\nraw_input()":       false,
		"def unused(): return xrange(3)":       false,
		"print 'typo'\nprint(f'{x}')":          false,
		"try:\n  import old\nexcept: pass":     false,
		"def f(): raw_input()\nline = input()": false,
	} {
		p := projectOf(map[string]string{"main.py": source, "old.py": "print 1"})
		if p.Main = "main.py"; p.isPython2() != want {
			t.Errorf("%q: want %v", source, want)
		}
	}
}

func TestASingleCFileTriesItsOwnSourcesFirst(t *testing.T) {
	p := projectOf(map[string]string{
		"MyBot.c": "#include \"a.h\"\nint main() {}", "a.h": "", "a.c": `#include "lib/b.h"`, "lib/b.h": "", "lib/b.c": "", "lib/more.c": "",
		"rival.c": "int main() {}", "rivals_helper.c": "", "elsewhere/c.c": "",
	})
	p.Main, p.Folder = "MyBot.c", false
	var got []string
	for _, b := range p.planCFamily("cc", nil).Builds {
		got = append(got, strings.Join(slices.DeleteFunc(b.Command, func(word string) bool { return !strings.HasPrefix(word, "./") }), " "))
	}
	want := []string{"./MyBot.c ./a.c ./lib/b.c", "./MyBot.c ./a.c ./lib/b.c ./lib/more.c", "./MyBot.c ./a.c ./lib/b.c ./lib/more.c ./rivals_helper.c"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestSettings(t *testing.T) {
	if s, err := ParseSettings([]byte("\ufeff# as Notepad saves it\r\nbuild = 'a'\r\nrun = \"b\"\r\n")); err != nil || s.Build != "a" || s.Run != "b" {
		t.Errorf("got %+v and error %v", s, err)
	}
	for text, want := range map[string]string{
		"build = 'a'":    "does not say what to run",
		"\nrun = ./bot":  `planetwars.toml:2: `,
		`run = ["a"]`:    `lines read: run = "`,
		"run='a'\nx='b'": `planetwars.toml:2: there is no setting "x"`,
	} {
		if _, err := ParseSettings([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got error %v, want %s", text, err, want)
		}
	}
}

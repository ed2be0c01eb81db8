package language

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestABuildFileOrAStarterKitSettlesOrMakesATie(t *testing.T) {
	const (
		java, rust, reads = "void main()", "fn main() {}", "process.stdin"
		comet             = "[package]\nname = 'comet'\n"
	)
	start := func(line string) string { return `{"main": "index.js", "scripts": {"start": "` + line + `"}}` }
	type files = map[string]string
	for _, test := range []struct {
		want string // a file, or part of an error
		files
	}{
		{"(Comet/src/Comet.java, Utility/starter_kit/MyBot.java)", files{"Utility/starter_kit/MyBot.java": java, "Comet/src/Comet.java": java}},
		{"(me/src/comet.py, StarterKit/MyBot.py)", files{"StarterKit/MyBot.py": "", "me/src/comet.py": "input()"}},
		{"starter/MyBot.java", files{"starter/MyBot.java": java, "starter/Other.java": java, "notes/a/plot.py": "__main__", "tools/A.java": java}},
		{"mine/MyBot.java", files{"mine/MyBot.java": java, "starter/Dual.java": java}},

		{"b.js", files{"package.json": `{"main": "./b.js"}`, "a.js": reads, "b.js": reads}},
		{"MyBot.js", files{"package.json": `{"main": "index.js"}`, "MyBot.js": reads, "index.js": ""}},
		{"(b.js, index.js)", files{"package.json": `{"main": "b.js"}`, "index.js": "", "b.js": reads}},
		{"(src/cli.js, index.js)", files{"package.json": start("node src/cli.js"), "index.js": "", "src/cli.js": ""}},
		{"src/b.ts", files{"package.json": start("tsc && node --no-warnings dist/b.js"), "src/a.ts": reads, "src/b.ts": reads}},
		{"b.ts", files{"deno.json": `{"tasks": {"start": "deno run -A b.ts"}}`, "a.ts": reads, "b.ts": reads}},
		{`run = "b.js --map x.js"`, files{"package.json": start("node b.js --map x.js"), "b.js": reads}},
		{"MyBot.py", files{"package.json": start("node viewer.js"), "viewer.js": "", "MyBot.py": ""}},
		{"index.js", files{"package.json": "{", "index.js": ""}},
		{"(a/x.js, b/x.js)", files{"a/package.json": start("node x.js"), "a/x.js": reads, "b/x.js": reads}},

		{"src/bin/b.rs", files{"Cargo.toml": comet + "default-run = 'b'", "src/bin/a.rs": rust, "src/bin/b.rs": rust}},
		{"src/main.rs", files{"Cargo.toml": comet, "src/main.rs": rust, "src/bin/train.rs": rust}},
		{"src/bin/bot.rs", files{"Cargo.toml": comet, "src/main.rs": rust, "src/bin/bot.rs": rust}},
		{"src/main.rs", files{"Cargo.toml": comet + "[[bin]]\nname = 'bot'\nrequired-features = ['x']", "src/main.rs": rust, "src/bin/bot.rs": rust}},
		{"(src/main.rs, src/bin/bot.rs)", files{"Cargo.toml": comet + "default-run = 'comet'", "src/main.rs": rust, "src/bin/bot.rs": rust}},
		{"play/x.rs", files{"Cargo.toml": comet + "[[bin]]\nname = 'comet'\npath = 'play/x.rs'", "scratch.rs": rust, "play/x.rs": rust}},

		{"src/x/B.java", files{"pom.xml": "<mainClass>x.B</mainClass>", "src/x/A.java": java, "src/x/B.java": java}},
		{"src/B.java", files{"build.gradle.kts": `mainClass.set("B")`, "src/A.java": java, "src/B.java": java}},
		{"(src/B.java, src/Main.java)", files{"build.gradle": `attributes 'Main-Class': 'B'`, "src/Main.java": java, "src/B.java": java}},
		{"B.cs", files{"x.csproj": "<StartupObject>X.B</StartupObject>", "A.cs": "Main()", "B.cs": "Main()"}},
	} {
		p := projectOf(test.files)
		_, err := p.Choose(func(string) bool { return false })
		_, wantsFile := test.files[test.want]
		if wantsFile && (err != nil || p.Main != test.want) || !wantsFile && (err == nil || !strings.Contains(err.Error(), test.want)) {
			t.Errorf("%v: got %q and error %v, want %s", slices.Sorted(maps.Keys(test.files)), p.Main, err, test.want)
		}
	}
}

func TestARenamedJavaFileKeepsItsClass(t *testing.T) {
	for _, test := range []struct{ stem, source, want string }{
		{"MyBot (1)", "class MyBot {\n  public class Inner {} }", "MyBot"},
		{"ann_MyBot", "class Helper {}\npublic final class MyBot {}", "MyBot"},
		{"MyBot2", "public class MyBot {}", "MyBot"},
		{"MyBot", "public class MyBot2 {}", "MyBot2"},
		{"Böt", "/*\npublic class Old */ public class Böt{}", "Böt"},
		{"Implicit", "record Planet() {}\nvoid main() {}", "Implicit"},
	} {
		if got := javaClass(test.stem, []byte(test.source)); got != test.want {
			t.Errorf("%s holding %q: got %s", test.stem, test.source, got)
		}
	}
}

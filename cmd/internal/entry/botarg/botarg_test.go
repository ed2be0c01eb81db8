package botarg

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyAnExactDigestSelectsABundledBot(t *testing.T) {
	bot, err := Resolve("max2 --leaders 3")
	if err != nil {
		t.Fatal(err)
	}
	digest := bot.Bundled.Digest()
	if got := BundledWithDigest(digest); got == nil || got.spec.String() != "max2 --leaders 3" {
		t.Errorf("%s selects %v", digest, got)
	}
	for _, other := range []string{"", "sh", "bundled:1:sh -c date", "bundled:999:max2", digest + " ; date", "sha256:00"} {
		if got := BundledWithDigest(other); got != nil {
			t.Errorf("%q selects %v", other, got.command)
		}
	}
}

func writeFiles(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestNamesakesGetStableNames(t *testing.T) {
	writeFiles(t, map[string]string{"a/v1/Bot.py": "", "b/v1/Bot.py": "", "b/v2/Bot.py": "", "max2.py": ""})
	for args, want := range map[string]string{
		"a/v1/Bot.py|b/v1/Bot.py|b/v2/Bot.py":                 "a/v1/Bot|b/v1/Bot|v2/Bot",
		"b/v2/Bot.py|b/v1/Bot.py|a/v1/Bot.py":                 "v2/Bot|b/v1/Bot|a/v1/Bot",
		"max2.py fast|max2.py slow":                           "max2 fast|max2 slow",
		"max2.py --key 1 --depth 1|max2.py --key 2 --depth 2": "max2 --depth 1|max2 --depth 2",
		"env API_KEY=a max2.py|env API_KEY=b max2.py":         "max2|max2#2",
		"env K=1 M=1 max2.py|env K=1 max2.py":                 "max2 M=1|max2",
		"max2|max2|x=max2":                                    "max2|max2#2|x",
	} {
		var bots []*Bot
		for arg := range strings.SplitSeq(args, "|") {
			b, err := Resolve(arg)
			if err != nil {
				t.Fatal(err)
			}
			bots = append(bots, b)
		}
		err := Distinguish(bots)
		var names []string
		for _, b := range bots {
			names = append(names, b.Name)
		}
		if got := strings.Join(names, "|"); err != nil || got != want {
			t.Errorf("%s are named %s, %v; want %s", args, got, err, want)
		}
	}
}

package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// setUp puts two browsers alone on the PATH: "fails", and "works", whose arguments the
// returned function gives.
func setUp(t *testing.T, bin string) (opened func() string) {
	t.Helper()
	record := filepath.Join(t.TempDir(), "record")
	for name, script := range map[string]string{
		"fails":      "exit 3",
		"works":      fmt.Sprintf(`printf '[%%s]' "$@" > '%s'`, record),
		"my browser": `exec works spaced "$@"`,
		"xdg-open":   `exec works desktop "$@"`,
	} {
		write(t, filepath.Join(bin, name), "#!/bin/sh\n"+script)
	}
	t.Setenv("PATH", bin)
	for _, name := range []string{"BROWSER", "DISPLAY", "WAYLAND_DISPLAY"} {
		t.Setenv(name, "")
	}
	usual := patience
	patience = time.Hour // these browsers all exit, however slow the machine
	t.Cleanup(func() { patience = usual })
	return func() string {
		args, _ := os.ReadFile(record)
		_ = os.Remove(record)
		return string(args)
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o777); err != nil {
		t.Fatal(err)
	}
}

func TestEachFormOfTheVariable(t *testing.T) {
	bin := t.TempDir()
	opened := setUp(t, bin)
	for _, test := range []struct{ setting, want, wantErr string }{
		{"", "", ""},
		{"works", "[/a b%s.html]", ""},
		{"works --new-tab", "[--new-tab][/a b%s.html]", ""},
		{"works --app=%s 'x y'", "[--app=/a b%s.html][x y]", ""},
		{bin + "/my browser", "[spaced][/a b%s.html]", ""},
		{"absent::fails:works -n:works later", "[-n][/a b%s.html]", ""},
		{"absent:fails", "", "$BROWSER does not work: absent is not installed; fails failed (exit status 3)"},
		{"works 'x", "", `$BROWSER does not work: "works 'x" is not a program with arguments`},
		{" : ", "", "$BROWSER names no program"},
	} {
		t.Setenv("BROWSER", test.setting)
		gotErr := ""
		if err := Open("/a b%s.html"); err != nil {
			gotErr = err.Error()
		}
		if got := opened(); got != test.want || gotErr != test.wantErr {
			t.Errorf("%q opens %q with error %q, want %q and %q", test.setting, got, gotErr, test.want, test.wantErr)
		}
	}
}

func TestASnapIsGivenAPageThatItCanRead(t *testing.T) {
	root := t.TempDir()
	opened := setUp(t, root+"/snap/bin")
	t.Setenv("HOME", root+"/home")
	t.Setenv("DISPLAY", ":0")
	open := func(page string) string {
		write(t, page, "the page")
		if err := Open(page); err != nil {
			t.Fatal(err)
		}
		return strings.TrimSuffix(strings.TrimPrefix(opened(), "[desktop]["), "]")
	}
	if page := root + "/tmp/game.html"; open(page) != page {
		t.Error("the page is copied though no browser is a snap")
	}

	write(t, root+"/snap/bin/firefox", "")
	if page := root + "/home/bots/game.html"; open(page) != page {
		t.Error("a page that a snap can read is copied")
	}
	if err := os.Symlink(root+"/tmp", root+"/home/link"); err != nil {
		t.Fatal(err)
	}
	for _, dir := range []string{"tmp", "home2", "home/.cache", "home/snap/code", "home/link"} {
		given := open(filepath.Join(root, dir, "game.html"))
		content, _ := os.ReadFile(given)
		if filepath.Dir(given) != root+"/home/planetwars-pages" || string(content) != "the page" {
			t.Errorf("for a page in %s the browser is given %s, which holds %q", dir, given, content)
		}
	}
}

package cmd

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var packedText = regexp.MustCompile(`H4sI[A-Za-z0-9+/=]+`)

func gunzipped(t *testing.T, compressed io.Reader) string {
	t.Helper()
	reader, err := gzip.NewReader(compressed)
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// plainFiles returns the text of each file in a folder, with all that is compressed or encoded
// spelt out.
func plainFiles(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, path))
		if files[path] = string(data); strings.HasSuffix(path, ".gz") {
			files[path] = gunzipped(t, bytes.NewReader(data))
		}
		files[path] = packedText.ReplaceAllStringFunc(files[path], func(packed string) string {
			return gunzipped(t, base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
		})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// indiscreetClass has a marker, which begins with "zq", in each place that must stay private.
var indiscreetClass = map[string]string{
	"roster.csv": "name,id,login,alias\nZqann Zqlee,zq1001,zqlogin,Comet\nZqbob Zqwu,zq1002,zqbob,\nZqcy Zqfox,zq1003,zqcy,\n" +
		"Zqdi Zqray,zq1004,zqdi,\nZqned Zqnever,zq1005,zqned,\n",
	"zqclass/zqlogin/bot.sh": `# zqsource
while read -r line; do [ "$line" = go ] && echo zqstderr >&2 && echo '@note {"numbers":{"zqnote":1}}' >&2 && echo zqstray && echo go; done`,
	"zqclass/zqbob/bot.sh":         `n=; while read -r line; do [ "$line" = go ] && { [ "$n" ] && echo 1 2 3zqorder 4 5 && echo 1 2 987654321; n=1; echo go; }; done`,
	"zqclass/zqcy/bot.sh":          `n=; while read -r line; do [ "$line" = go ] && { [ "$n" ] && echo "zqcrash in $0" >&2 && exit 1; n=1; echo go; }; done`,
	"zqclass/zqdi/planetwars.toml": "build = 'echo zqcompiler; exit 1'\nrun = 'true'\n",
	"zqown/bot.sh":                 `while read -r line; do [ "$line" = go ] && echo "zqownoutput $1" >&2 && echo go; done`,
	"zqmaps/zqmap.txt":             "# zqcomment\nP 0 0 1 50 5\nP 9 0 2 50 5\nP 4.5 3 0 10 1\n",
}

func TestAPublishedSiteHasTheStandingsAndNothingPrivate(t *testing.T) {
	_, err := exec.LookPath("sh")
	if err != nil {
		t.Skip(err)
	}
	const rules, class = " --turns 4 --turn-time 0 --maps zqmaps --maps 7 --roster roster.csv --anchor rage", " --no-sandbox --bots-from zqclass"
	for name, commands := range map[string][]string{
		"tournament": {"tournament --in-process --out zqrun zqown --rounds 2" + rules + class},
		"finals": {
			"league init zqseason" + rules, "league add zqseason zqown" + class,
			"league finals zqseason --out zqrun --maps zqmaps --maps 7 --no-sandbox --in-process",
		},
		"league": {
			"league init zqrun" + rules, "league add zqrun zqown zqgone=bully" + class, "league token zqrun zqlogin",
			"league run zqrun --games 20 --no-sandbox --in-process",
			"league add zqrun zqown=max2", "league retire zqrun zqgone", "league run zqrun --games 10 --no-sandbox --in-process",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			planetwars := func(line string) string { return output(t, command(t, dir, "planetwars", strings.Fields(line)...)) }
			writeFiles(t, dir, indiscreetClass)
			for _, line := range commands {
				planetwars(line)
			}
			planetwars("appeal zqrun " + firstGame(filepath.Join(dir, "zqrun")) + " --void zqreason --no-sandbox")
			if said := planetwars("publish zqrun --out site"); !strings.Contains(said, "  bot-1 is zqown\n") {
				t.Errorf("it says %q", said)
			}
			checkDiscreet(t, dir)
			if said := planetwars("replay verify site"); !strings.HasPrefix(said, "Verified: ") {
				t.Errorf("it says %q", said)
			}
			front, _, _ := strings.Cut(unpacked(t, filepath.Join(dir, "site", "index.html")), "\n")
			var shown struct{ Standings json.RawMessage }
			if err := json.Unmarshal([]byte(front), &shown); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(namelessRows(t, []byte(planetwars("report zqrun --format json"))), namelessRows(t, shown.Standings)); diff != "" {
				t.Errorf("the standings (-folder +site):\n%s", diff)
			}
		})
	}
}

// firstGame returns the id of a folder's.
func firstGame(dir string) string {
	return lines(filepath.Join(dir, "games.jsonl"))[0][len(`{"id":"`):][:16]
}

// checkDiscreet searches dir/site for the markers, and for each id, digest and secret in dir/zqrun.
func checkDiscreet(t *testing.T, dir string) {
	t.Helper()
	private := plainFiles(t, filepath.Join(dir, "zqrun"))
	var whole strings.Builder
	for _, text := range private {
		whole.WriteString(text)
	}
	for _, marker := range []string{"zqsource", "zqstderr", "zqnote", "zqstray", "zqorder", "zqcrash", "zqcompiler", "zqownoutput", "zqmap", "zqreason", "zq1001", "987654321"} {
		if !strings.Contains(whole.String(), marker) {
			t.Errorf("the folder itself lacks %s", marker)
		}
	}
	secrets := []string{"zq", "987654321", strings.ToLower(filepath.Base(filepath.Dir(dir))), "--no-sandbox"}
	secrets = append(secrets, regexp.MustCompile(`[0-9a-f]{16,}`).FindAllString(private["manifest.json"]+private["students.json"]+private["tokens.json"], -1)...)
	for path := range private {
		if id, isReplay := strings.CutPrefix(path, "replays/"); isReplay {
			secrets = append(secrets, strings.TrimSuffix(id, ".json.gz"))
		}
	}
	pageCode := regexp.MustCompile(`(?s)<script( type="module")?>.*?</script>`) // Its short names may spell anything.
	for path, text := range plainFiles(t, filepath.Join(dir, "site")) {
		text = strings.ToLower(path + pageCode.ReplaceAllString(text, ""))
		for _, secret := range secrets {
			if at := strings.Index(text, secret); at >= 0 {
				t.Errorf("%s has %.40q", path, text[at:])
			}
		}
	}
}

// namelessRows returns all of the standings in some results but who they are.
func namelessRows(t *testing.T, results []byte) (rows []string) {
	t.Helper()
	var lists struct{ Standings, Former, Absent []map[string]any }
	if err := json.Unmarshal(results, &lists); err != nil || len(lists.Standings) == 0 {
		t.Fatalf("there are no standings: %v", err)
	}
	for _, row := range slices.Concat(lists.Standings, lists.Former, lists.Absent) {
		for _, field := range []string{"bot", "name", "student", "cause", "problem"} {
			delete(row, field)
		}
		text, _ := json.Marshal(row)
		rows = append(rows, string(text))
	}
	slices.Sort(rows)
	return rows
}

// tamper changes the first match in a file, or in what that has compressed.
func tamper(t *testing.T, path, pattern, replacement string) {
	t.Helper()
	matcher, matched := regexp.MustCompile(pattern), false
	change := func(text string) string {
		at := matcher.FindStringIndex(text)
		if at == nil || matched {
			return text
		}
		matched = true
		return text[:at[0]] + matcher.ReplaceAllString(text[at[0]:at[1]], replacement) + text[at[1]:]
	}
	changeInside := func(compressed io.Reader) []byte {
		var file bytes.Buffer
		w := gzip.NewWriter(&file)
		_, _ = io.WriteString(w, change(gunzipped(t, compressed)))
		w.Close()
		return file.Bytes()
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if strings.HasSuffix(path, ".gz") {
		data = changeInside(bytes.NewReader(data))
	} else {
		data = []byte(change(packedText.ReplaceAllStringFunc(string(data), func(packed string) string {
			return base64.StdEncoding.EncodeToString(changeInside(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed))))
		})))
	}
	if err := os.WriteFile(path, data, 0o666); err != nil || !matched {
		t.Fatalf("%s has no %s: %v", path, pattern, err)
	}
}

func TestVerifyFindsAnyChangeToASite(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output(t, command(t, dir, "planetwars", "tournament", "--maps", "7", "--turns", "30", "--in-process", "--out", "run", "max2", "bully", "rage"))
	output(t, command(t, dir, "planetwars", "publish", "run", "--out", "site"))
	id := firstGame(filepath.Join(dir, "site"))
	replay, page := "replays/"+id+".json.gz", "pages-1/"+id[:2]+"/"+id+".js"

	type change struct{ file, pattern, replacement string } // Without a pattern, it removes or adds the file.
	otherRelease := change{"site.json", `"planetwars": ".*"`, `"planetwars": "v0.1.0"`}
	otherCode := change{"index.html", `</title>`, `</title><script>cheat()</script>`}
	otherWins := change{"index.html", `"wins":\d+`, `"wins":40`}
	for name, test := range map[string]struct {
		changes []change
		status  int
		says    string
	}{
		"the wins":           {[]change{otherWins}, 1, `index.html: it shows 40 as max2.wins, but the games give 4`},
		"a rating":           {[]change{{"index.html", `"elo":-?\d+`, `"elo":9999`}}, 1, `index.html: it shows 9999 as max2.elo`},
		"a listed game":      {[]change{{"index.html", `"winner":\d`, `"winner":0`}}, 1, `index.html: it shows 0 as ` + id + `.winner`},
		"a new field":        {[]change{{"index.html", `"rank":1,`, `"rank":1,"problem":"cheated",`}}, 1, `index.html: it is not the page`},
		"the code":           {[]change{otherCode}, 1, `index.html: it is not the page`},
		"the viewer":         {[]change{{"pages-1/game.html", `</title>`, `</title><p>`}}, 1, `game.html: it is not the page`},
		"a game's page":      {[]change{{page, ` wins `, ` loses `}}, 1, id + `.js: it shows`},
		"a page's script":    {[]change{{page, `";\n$`, `";cheat("");`}}, 1, id + `.js: its data is damaged`},
		"an order":           {[]change{{replay, `\[\[(\d+),(\d+),\d+\]`, `[[$1,$2,1]`}}, 1, id + `.json.gz: `},
		"a row":              {[]change{{"games.jsonl", `"turns":\d+`, `"turns":1`}}, 1, `has turns 1 where the replay has`},
		"a row removed":      {[]change{{"games.jsonl", `.*\n`, ""}}, 1, id + `.json.gz: it has no sound row`},
		"a row repeated":     {[]change{{"games.jsonl", `.*\n`, "$0$0"}}, 1, `games.jsonl: it has a line that is repeated`},
		"a game removed":     {[]change{{"games.jsonl", `.*\n`, ""}, {file: replay}, {file: page}}, 1, `index.html: it shows`},
		"a replay removed":   {[]change{{file: replay}}, 1, id + `.json.gz: it is missing`},
		"and its page":       {[]change{{file: replay}, {file: page}}, 1, `index.html: it shows true as ` + id + `.viewable`},
		"a page removed":     {[]change{{file: page}}, 1, id + `.js: it is missing`},
		"a page added":       {[]change{{file: "pages-1/00/0000000000000000.js"}}, 1, `it belongs to no game`},
		"a name":             {[]change{{"manifest.json", `"max2"`, `"me"`}}, 1, `.json.gz: it names `},
		"the rules":          {[]change{{"manifest.json", `"turns": 30`, `"turns": 31`}}, 1, `it was not played under the rules`},
		"a map":              {[]change{{"maps.jsonl", ` 100 `, ` 99 `}}, 1, `maps.jsonl`},
		"no front page":      {[]change{{file: "index.html"}}, 1, `index.html: it is missing`},
		"no site.json":       {[]change{otherWins, {file: "site.json"}}, 2, `site.json`},
		"old code":           {[]change{otherRelease, otherCode}, 3, `Another release, v0.1.0, wrote the pages`},
		"old code, and wins": {[]change{otherRelease, otherCode, otherWins}, 1, `it shows 40 as max2.wins`},
		"the user's file":    {[]change{{file: "CNAME"}}, 0, `CNAME: it is no part of the site`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := t.TempDir()
			if err := os.CopyFS(site, os.DirFS(filepath.Join(dir, "site"))); err != nil {
				t.Fatal(err)
			}
			for _, c := range test.changes {
				if path := filepath.Join(site, c.file); c.pattern != "" {
					tamper(t, path, c.pattern, c.replacement)
				} else if os.Remove(path) != nil {
					writeFiles(t, site, map[string]string{c.file: "added"})
				}
			}
			verify := command(t, site, "planetwars", "replay", "verify", ".")
			if said, _ := verify.CombinedOutput(); verify.ProcessState.ExitCode() != test.status || !strings.Contains(string(said), test.says) {
				t.Errorf("%v:\n%s", verify.ProcessState, said)
			}
		})
	}

	t.Run("as git on Windows checks it out", func(t *testing.T) {
		t.Parallel()
		site := t.TempDir()
		if err := os.CopyFS(site, os.DirFS(filepath.Join(dir, "site"))); err != nil {
			t.Fatal(err)
		}
		want := output(t, command(t, site, "planetwars", "replay", "verify", "."))
		for path := range plainFiles(t, site) {
			if data, _ := os.ReadFile(filepath.Join(site, path)); !strings.HasSuffix(path, ".gz") {
				writeFiles(t, site, map[string]string{path: strings.ReplaceAll(string(data), "\n", "\r\n")})
			}
		}
		if got := output(t, command(t, site, "planetwars", "replay", "verify", ".")); got != want {
			t.Errorf("it says %q, and not %q", got, want)
		}
	})
}

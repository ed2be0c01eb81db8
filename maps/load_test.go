package maps

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/planetwars/planetwars/engine/protocol"
)

const clean = "P 0 -2.5 1 100 5\nP 8.5 2.5 2 100 5\nP 2.5 5 0 49 2\nF 1 5 0 2 8 3\n"

func savedForms() map[string]string {
	replace := func(old, with string) string { return strings.ReplaceAll(clean, old, with) }
	utf16 := func(order unicode.Endianness, bom unicode.BOMPolicy) string {
		s, _ := unicode.UTF16(order, bom).NewEncoder().String("# carte générée\r\n" + replace("\n", "\r\n"))
		return s
	}
	return map[string]string{
		"CRLF":                    replace("\n", "\r\n"),
		"CR":                      "# comment\r" + replace("\n", "\r"),
		"byte-order mark":         "\ufeff" + clean,
		"UTF-16LE":                utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":                utf16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16LE without a mark": utf16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE without a mark": utf16(unicode.BigEndian, unicode.IgnoreBOM),
		"tabs":                    replace(" ", "\t"),
		"no-break spaces":         replace(" ", "\u00a0"),
		"Latin-1 no-break spaces": replace(" ", "\xa0"),
		"lower case":              strings.ToLower(clean),
		"legacy comments":         "# caf\xe9 \x85 P 1 1 0 1 1\n" + replace("\n", " # \x83\x65\x83\x58\n"),
		"decimal commas":          replace(".", ","),
		"typographic minus":       replace("-", "\u2212"),
		"no last newline":         strings.TrimSpace(clean),
		"pasted state":            clean + "go\n\n",
		"indented and spaced":     "\n  " + replace("\n", " \n\n  "),
		"DOS end of file":         clean + "\x1a",
	}
}

func TestParseReadsMapsAsPeopleSaveThem(t *testing.T) {
	for name, text := range savedForms() {
		m, err := Parse("dir/m.txt", []byte(text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := string(protocol.Format(m.Start)); got != clean || m.Name != "m" {
			t.Errorf("%s: read %q as\n%s", name, m.Name, got)
		}
	}
}

func TestParseNamesFileLineAndCause(t *testing.T) {
	const homes = "P 0 0 1 10 1\r\nP 5.5 0 2 10 1\r\n"
	var crowd strings.Builder
	for i := range 999 {
		fmt.Fprintf(&crowd, "P %d 9 0 1 1\n", i)
	}
	for text, want := range map[string]string{
		homes + "P NaN 1 0 1 1":                   "m.txt:3: coordinate NaN",
		homes + "P 1e999 1 0 1 1":                 "m.txt:3: x must be a finite",
		homes + "P 0x10 1 0 1 1":                  "m.txt:3: x must be a finite decimal",
		homes + "P 10001 1 0 1 1":                 "m.txt:3: coordinate 10001 is not a number within ±10000",
		homes + "P 1,234 1 0 1 1":                 "m.txt:3: coordinates mix points and commas",
		homes + "P 1 1 3 1 1":                     "m.txt:3: owner 3",
		homes + "P 1 1 0 -1 1":                    "m.txt:3: ships -1 is negative",
		homes + "P 1 1 0 1.5 1":                   "m.txt:3: ships must be a whole number",
		homes + "P 1 1 0 1000001 1":               "m.txt:3: ships 1000001 is over the limit of 1000000",
		homes + "P 1 1 0 99999999999999999999 1":  "m.txt:3: ships 99999999999999999999 is far past the limit",
		homes + "P 1 1 0 1 10001":                 "m.txt:3: growth 10001 is outside the limit",
		homes + "P 1 1 0 1":                       "m.txt:3: a planet needs 5 fields",
		homes + "P 5.5 0 0 1 1":                   "m.txt:3: planets 1 and 2 are on one spot",
		homes + "P 1 1 0 1 1\x00\x00\x00":         "m.txt:3: growth must be a whole number",
		homes + "Q 1":                             "m.txt:3: a line must start with P",
		homes + "F 0 1 0 1 6 2":                   "m.txt:3: a fleet's owner",
		homes + "F 1 1 0 2 6 2":                   "m.txt:3: destination 2 is not a planet",
		homes + "F 1 1 0 1 6 0":                   "m.txt:3: turns remaining must be at least 1",
		homes + "F 1 1 0 1 6 7":                   "m.txt:3: turns remaining 7 is more",
		homes + "go\n" + homes:                    `m.txt:4: text after "go"`,
		homes + crowd.String():                    "m.txt:1001: more planets than the limit of 1000",
		homes + strings.Repeat("\n", maxFileSize): "m.txt: larger than the limit of 4 MiB",
		"P 0 0 1 1 1\nP 1 1 0 1 1\nF 2 0 1 0 2 1": "m.txt: player 2 owns no planet and no fleet",
		"# nothing":                               "m.txt: no planets",
	} {
		if _, err := Parse("m.txt", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got error %v, want %s", err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range savedForms() {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Parse("m.txt", data)
		if err != nil {
			return
		}
		again, err := protocol.Parse(protocol.Format(m.Start))
		if err != nil || !again.Equal(m.Start) {
			t.Fatalf("the map does not survive being written and read: %v", err)
		}
		_ = CheckFair(m.Start)
		if err := m.Start.Step(nil, nil); err != nil {
			t.Fatal(err)
		}
	})
}

func TestLoadPrefersFilesToBundledNames(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"maps/map72.txt", "./maps/map72.txt", "map72.txt", "Map72", "72", "seed:357"} {
		if m, err := Load(name); err != nil || !m.Start.Equal(Generate(seedOf(72)).Start) {
			t.Errorf("Load(%q) is not map72: %v", name, err)
		}
	}
	for _, name := range []string{"elsewhere/map72.txt", "101", ""} {
		if _, err := Load(name); !errors.Is(err, ErrNotFound) {
			t.Errorf("Load(%q) gave error %v", name, err)
		}
	}
	if err := os.WriteFile("map72.txt", []byte(clean), 0o666); err != nil {
		t.Fatal(err)
	}
	if m, err := Load("map72.txt"); err != nil || !bytes.Equal(protocol.Format(m.Start), []byte(clean)) {
		t.Errorf("Load ignored the file: %v", err)
	}
}

func TestContestMapsLoadAndAreFair(t *testing.T) {
	data := os.Getenv("PLANETWARS_TESTDATA")
	if data == "" {
		t.Skip("PLANETWARS_TESTDATA is not set")
	}
	for n := 1; n <= 100; n++ {
		m, err := Load(filepath.Join(data, "contest-maps", fmt.Sprintf("map%d.txt", n)))
		if err == nil {
			err = CheckFair(m.Start)
		}
		if err != nil {
			t.Errorf("map %d: %v", n, err)
		}
	}
}

func TestCheckFairFindsAdvantages(t *testing.T) {
	const homes = "P 0 0 1 10 1\nP 10 0 2 10 1\n"
	for text, want := range map[string]string{
		"P 0 0 1 11 1\nP 10 0 2 10 1\n":          "11 ships",
		"P 0 0 1 10 2\nP 10 0 2 10 1\n":          "growth 2",
		homes + "P 2 0 0 5 1":                    "not the same",
		homes + "P 2 0 0 5 1\nP 8 0 0 6 1":       "not the same",
		homes + "F 1 5 0 1 10 3\nF 2 5 1 0 10 4": "not the same",
	} {
		m, err := Parse("m", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if err := CheckFair(m.Start); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("CheckFair(%q) = %v, want %q", text, err, want)
		}
	}
}

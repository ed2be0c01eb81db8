package maps

import (
	"os"
	"strings"
	"testing"
)

func TestSelect(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, dir := range []string{"mine", "empty"} {
		if err := os.Mkdir(dir, 0o777); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"mine/map10.txt", "mine/map2.txt", "mine/notes.md", "a,b.txt"} {
		if err := os.WriteFile(name, []byte(clean), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for spec, want := range map[string]string{
		"7, 50,72":          "map7 map50 map72",
		"98-100":            "map98 map99 map100",
		"four-planets":      "four-planets",
		"mine":              "map2 map10",
		"mine/*0.txt":       "map10",
		"a,b.txt":           "a,b",
		"2,mine":            "2 mine/map2.txt map10",
		"random:2,random:1": "seed:4000000 seed:4000001",
		"20-1":              `maps "20-1": a range must run upwards within 1-100`,
		"1-101":             `maps "1-101": a range must run upwards within 1-100`,
		"random:0":          `maps "random:0": the count must be 1 to 1000000`,
		"empty":             `maps "empty": the folder has no .txt file`,
		"*.map":             `maps "*.map": no file matches`,
		"7,":                `map "": no such file or bundled map`,
	} {
		var got []string
		if selected, err := Select([]string{spec}, 3); err != nil {
			got = append(got, err.Error())
		} else {
			for m := range selected {
				got = append(got, m.Name)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("Select(%q) gave %q, want %s", spec, got, want)
		}
	}
}

package maps

import (
	"math"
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

func TestNoSeedWrapsOntoAnotherSeedsMaps(t *testing.T) {
	const wrap = 1 << 58 // Seeds this far apart have the same product.
	owners := map[uint64]uint64{}
	for _, seed := range []uint64{0, 1, 7, wrap - 2, wrap - 1, wrap, wrap + 7, 2*wrap - 1, math.MaxUint64/MaxRandom - 1, math.MaxUint64 / MaxRandom, math.MaxUint64} {
		first := firstMapSeed(seed)
		if other, taken := owners[first]; taken || first < MaxRandom || first+MaxRandom < first {
			t.Errorf("seed %d starts at map seed %d, among the bundled maps or those of seed %d", seed, first, other)
		}
		owners[first] = seed
	}
	// Folders hold the maps of such seeds, so they must stay.
	for seed, want := range map[uint64]uint64{3: 4_000_000, 1_798_000_000_000_000_000: 14301879603714540096} {
		if got := firstMapSeed(seed); got != want {
			t.Errorf("seed %d starts at %d, want %d", seed, got, want)
		}
	}
}

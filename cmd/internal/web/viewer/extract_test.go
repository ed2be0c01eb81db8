package viewer

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/tournament/replay"
)

func TestReadReplay(t *testing.T) {
	file, err := os.ReadFile("../../../../tournament/replay/testdata/v1.json")
	if err != nil {
		t.Fatal(err)
	}
	want, err := replay.Read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	var b strings.Builder
	if err := writePacked(&b, dataTag("replay"), dataEnd, want.Write); err != nil {
		t.Fatal(err)
	}
	element := b.String()

	for offset := 4000; offset < 4100; offset++ { // across the end of a buffer
		got, err := ReadReplay(strings.NewReader(strings.Repeat("<", offset) + element))
		if err != nil || got.Result.Hash != want.Result.Hash {
			t.Fatalf("at offset %d: got %+v, %v", offset, got, err)
		}
	}
	for size := range len(element) - len(dataEnd) + 1 {
		wantErr := "the page is cut short"
		if size < len(dataTag("replay")) {
			wantErr = "the page holds no replay"
		}
		if _, err := ReadReplay(strings.NewReader(element[:size])); err == nil || err.Error() != wantErr {
			t.Fatalf("got error %v for %q, want %q", err, element[:size], wantErr)
		}
	}
}

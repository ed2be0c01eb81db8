package viewer

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/tournament/replay"
)

func TestAPageIsReadBack(t *testing.T) {
	file, err := os.ReadFile("../../../../tournament/replay/testdata/v1.json")
	if err != nil {
		t.Fatal(err)
	}
	want, err := replay.Read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	var b strings.Builder
	game := Of(want)
	game.Analysis = []int{7}
	if err := writePacked(&b, dataTag("data"), dataEnd, game.WriteData); err != nil {
		t.Fatal(err)
	}
	replayStart := b.Len() + len(dataTag("replay"))
	if err := writePacked(&b, dataTag("replay"), dataEnd, want.Write); err != nil {
		t.Fatal(err)
	}
	element := b.String()

	for offset := 4000; offset < 4100; offset++ { // across the end of a buffer
		got, analysis, err := ReadAnalyzed(strings.NewReader(strings.Repeat("<", offset) + element))
		if err != nil || got.Result.Hash != want.Result.Hash || fmt.Sprintf("%s", analysis) != "[7]" {
			t.Fatalf("at offset %d: got %+v, %s, %v", offset, got, analysis, err)
		}
	}
	for size := 1; size <= len(element)-len(dataEnd); size++ {
		wantErr := "the page is cut short"
		if size < replayStart {
			wantErr = "the page holds no replay"
		}
		if _, err := ReadSaved(strings.NewReader(element[:size])); err == nil || err.Error() != wantErr {
			t.Fatalf("got error %v for %q, want %q", err, element[:size], wantErr)
		}
	}
}

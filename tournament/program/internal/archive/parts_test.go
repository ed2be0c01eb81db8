//go:build unix

package archive

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

func save(t *testing.T, data []byte) string {
	file := filepath.Join(t.TempDir(), "archive")
	if err := os.WriteFile(file, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestOnePartCannotReachAnother(t *testing.T) {
	want := map[string]string{
		"good": "<nil>", "path": `the path "path/../good/bot" leads out of it`, "link": `the link "bot" leads out of it`,
		"twice": "the archive holds two entries of this name",
	}
	for _, pack := range []func(...string) []byte{zipOf, tarOf} {
		file := save(t, pack("./all/good/bot=mine", "all/path/../good/bot=theirs", "all/link/bot->../good/bot", "all/twice=1", "all/twice=2"))
		parts, err := UnpackParts(t.Context(), file, []string{"all"}, []string{"good", "path", "link", "twice"}, t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		for name, part := range parts {
			if got := fmt.Sprint(part.Err); got != want[name] {
				t.Errorf("%s: got %s, want %s", name, got, want[name])
			}
		}
		if content, _ := os.ReadFile(filepath.Join(parts["good"].Path, "bot")); string(content) != "mine" {
			t.Errorf("got %q", content)
		}
	}
}

func TestTheLimitIsForEachPart(t *testing.T) {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	// Each is empty, so one that is within the limit fails only as it is read.
	for name, size := range map[string]uint64{"a": snapshot.MaxBytes, "b": snapshot.MaxBytes, "huge": 1 << 63} {
		_, _ = w.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: size})
	}
	_ = w.Close()
	parts, err := UnpackParts(t.Context(), save(t, b.Bytes()), nil, []string{"a", "b", "huge"}, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"a": "unexpected EOF", "b": "unexpected EOF", "huge": "limit of 2 GiB"} {
		if got := fmt.Sprint(parts[name].Err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestAListIsWholeOrAnError(t *testing.T) {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write(tarOf("a=content"))
	_ = w.Close()
	for _, data := range [][]byte{zipOf("a=content")[:60], tarOf("a=content", "b")[:515], b.Bytes()[:b.Len()-4]} {
		if members, err := List(t.Context(), save(t, data)); err == nil {
			t.Errorf("%.20q gave %v", data, members)
		}
	}
}

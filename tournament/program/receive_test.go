//go:build unix

package program_test

import (
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/planetwars/planetwars/tournament/program"
)

func openSandbox(t *testing.T) *program.Workspace {
	if err := exec.Command("bwrap", "--unshare-all", "--ro-bind", "/", "/", "true").Run(); err != nil && os.Getenv("CI") == "" {
		t.Skipf("bubblewrap: %v", err)
	}
	w := must(program.Open(t.Context(), program.Options{Sandbox: true}))
	t.Cleanup(func() { check(w.Close()) })
	return w
}

// parcelOf returns the digest and stream of a bot that checks its files as it starts.
func parcelOf(t *testing.T) (digest, stream string) {
	w, kept := open(t), program.Kept{Store: t.TempDir(), Name: "bot"}
	dir := write(t.TempDir(), map[string]string{
		"run.sh": `[ "$(cat link)" = precious ] && [ data/old -ot empty ] && ` + idle, "data/old": "precious", "empty": "",
	})
	check(os.Symlink("data/old", filepath.Join(dir, "link")))
	check(os.Chtimes(filepath.Join(dir, "data/old"), time.Time{}, time.Unix(1e9, 0)))
	check(os.Chtimes(filepath.Join(dir, "empty"), time.Time{}, time.Unix(1.1e9, 0)))
	original := prepare(w, dir)
	kept.Digest = must(original.Keep(kept, kept.Name))
	parcel := must(w.Prepare(t.Context(), must(kept.Find()))).Parcel()
	if original.Parcel() != nil {
		t.Error("a bot that was not kept has a parcel")
	}
	return original.Digest(), string(must(io.ReadAll(io.NewSectionReader(parcel, 0, math.MaxInt64))))
}

func TestAParcelPlaysOnlyInTheSandbox(t *testing.T) {
	t.Parallel()
	digest, stream := parcelOf(t)
	if _, err := open(t).Receive(t.Context(), digest, strings.NewReader(stream)); err == nil || !strings.Contains(err.Error(), "sandbox") {
		t.Errorf("without a sandbox, got error %v", err)
	}
	wantPlays(t, must(openSandbox(t).Receive(t.Context(), digest, strings.NewReader(stream))))
}

func TestABadParcelIsRefused(t *testing.T) {
	w := openSandbox(t)
	digest, stream := parcelOf(t)
	for _, test := range []struct{ old, with, want string }{
		{stream, ``, "damaged"},
		{stream, stream[:len(stream)-1], "not what the record says"},
		{`}precious`, `}poisoned`, "not what the record says"},
		{`"version":2`, `"version":3`, "upgrade planetwars"},
		{`"path":"empty"`, `"path":"other"`, "another version"},
		{`"path":"empty"`, `"path":"/empty"`, "leads out of it"},
		{`"path":"empty"`, `"path":"../../empty"`, "leads out of it"},
		{`"link":"data/old"`, `"link":"/etc"`, "leads out of it"},
		{`"link":"data/old"`, `"link":"../.."`, "leads out of it"},
		{`"link":"data/old"`, `"link":"link/../.."`, "leads out of it"},
		{`"folders":[`, `"folders":["/home",`, "leads out of it"},
		{`"folders":[`, `"folders":["link/below",`, `unpacking "link"`},
		{`"root":"`, `"root":"../`, "leads out of it"},
		{`"dir":"."`, `"dir":"../.."`, "leads out of it"},
		{`"dir":`, `"command":[[{"text":"x","path":"/home","direct":true}]],"dir":`, "leads out of it"},
		{`"main":"`, `"main":"/`, "not among its files"},
		{`"dir":`, `"fixed":{"/opt/secret":"0"},"dir":`, `needs "/opt/secret"`},
		{`"dir":`, `"uses_root":true,"dir":`, "names its original folder"},
		{`"size":8`, `"size":2147483648`, "more than the limit"},
		{`"size":8`, `"size":-1`, "more than the limit"},
		{`"stamps":[`, `"stamps":[{},`, "size of each file"},
	} {
		_, err := w.Receive(t.Context(), digest, strings.NewReader(strings.Replace(stream, test.old, test.with, 1)))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %.60s, got error %v, want %s", test.with, err, test.want)
		}
	}
}

package token_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/planetwars/planetwars/cmd/internal/token"
)

func TestVersion1IsRead(t *testing.T) {
	checker := &token.Checker{Dir: filepath.Join("testdata", "v1")}
	for secret, want := range map[string]token.Holder{"pw_6F2PYRBRGIUZNX6NNAQBJILLL6": {Entrant: "x"}, "pw_BUAICJ2VL7MZBIWHG2X5CRA3UG": {Organiser: true}} {
		if got, err := checker.Check(secret); got != want || err != nil {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
	if _, err := checker.Check(""); !errors.Is(err, token.ErrUnknown) {
		t.Errorf("an empty token gives %v", err)
	}
}

func TestEditsAtOnceAreAllKept(t *testing.T) {
	dir, secrets := t.TempDir(), make([]string, 8)
	var editors sync.WaitGroup
	for i := range secrets {
		editors.Go(func() {
			err := token.Edit(t.Context(), dir, func(ring *token.Ring) error {
				secrets[i] = ring.Issue(token.Holder{Entrant: fmt.Sprint(i)})
				return nil
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	editors.Wait()
	for i, secret := range secrets {
		if got, err := (&token.Checker{Dir: dir}).Check(secret); got.Entrant != fmt.Sprint(i) {
			t.Errorf("token %d gives %+v, %v", i, got, err)
		}
	}
	if info, err := os.Stat(filepath.Join(dir, "tokens.json")); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file: %v, %v", info, err)
	}
}

func TestAFileThatCannotBeReadIsNeitherUsedNorReplaced(t *testing.T) {
	for text, want := range map[string]string{
		"":                    "is damaged",
		`{"format": "other"}`: "does not describe tokens",
		`{"format": "planetwars-tokens", "version": 2, "tokens": 0}`:                "upgrade planetwars",
		`{"format": "planetwars-tokens", "version": 1, "tokens": [{"sha256": ""}]}`: "either an entrant's or the organiser's",
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "tokens.json"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		editErr := token.Edit(t.Context(), dir, func(*token.Ring) error { return nil })
		_, checkErr := (&token.Checker{Dir: dir}).Check("pw_A")
		for _, err := range []error{editErr, checkErr} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", text, err, want)
			}
		}
	}
}

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// The README's first command compiles all that playgame links, and each bundled bot starts it.
func TestItLinksOnlyWhatOneGameNeeds(t *testing.T) {
	const module = "github.com/planetwars/planetwars/"
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", ".")
	list.Env = append(os.Environ(), "CGO_ENABLED=1")
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	linked := "\n" + string(output)
	for _, heavy := range []string{
		"runtime/cgo\n", "os/user\n", "net\n", "math/big\n", "html/template\n", "gonum.org/", "github.com/nats-io/", "github.com/goccy/",
		module + "tournament\n", module + "tournament/internal/store\n", module + "cmd/internal/course\n",
	} {
		if strings.Contains(linked, "\n"+heavy) {
			t.Errorf("it links %s", strings.TrimSpace(heavy))
		}
	}
}

//go:build unix

package revision

import (
	"os"
	"os/exec"
	"testing"
)

func TestNoHookInTheSettingsRuns(t *testing.T) {
	makeRepository(t, `
		git init -q ../library; (cd ../library; echo old >code; commit first)
		git submodule add -q ../library library; commit first
		hook() { name=$1; shift; "$@" "hook.$name.event" post-index-change; "$@" "hook.$name.command" 'touch "$HOME/ran"; :'; }
		hook local git config; hook 'My.own hook' git config --global; hook inner git -C library config`)
	if _, err := find(t, "HEAD").Write(t.Context(), t.TempDir()); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat("../ran"); err == nil {
		t.Fatal("a hook ran")
	}
	if err := exec.Command("git", "read-tree", "HEAD").Run(); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat("../ran"); err != nil {
		t.Skip("this git takes no hooks from its settings")
	}
}

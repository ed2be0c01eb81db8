package cmd

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func TestAnInterruptedExportLeavesTheOldFile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const old = `{"game":"old","turn":1,"map":"map1"}`
	writeFiles(t, dir, map[string]string{"turns.jsonl": old + "\n"})
	sample, _ := filepath.Abs("../tournament/testdata/v1")
	export := command(t, dir, "planetwars", "export", sample, "-", "-o", "turns.jsonl")
	if _, err := export.StdinPipe(); err != nil { // on which it waits for ever
		t.Fatal(err)
	}
	start(t, export)
	eventually(t, "it has written rows", func() bool {
		drafts, _ := filepath.Glob(filepath.Join(dir, ".*.partial"))
		return len(drafts) == 1 && len(lines(drafts[0])) > 0
	})
	if err := export.Process.Signal(syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	err := export.Wait()
	left, _ := os.ReadDir(dir)
	if content := lines(filepath.Join(dir, "turns.jsonl")); export.ProcessState.ExitCode() != 130 || len(left) != 1 || !slices.Equal(content, []string{old}) {
		t.Errorf("it ends with %v, and leaves %v, with %d lines", err, left, len(content))
	}
}

func TestAnExportToAClosedPipeEndsQuietly(t *testing.T) {
	t.Parallel()
	for _, format := range []string{"jsonl", "parquet"} {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		reader.Close()
		var stderr strings.Builder
		export := command(t, "", "planetwars", "export", "../tournament/testdata/v1", "--format", format)
		export.Stdout, export.Stderr = writer, &stderr
		if err := export.Run(); export.ProcessState.ExitCode() != 141 || stderr.Len() > 0 {
			t.Errorf("%s: %v\n%s", format, err, stderr.String())
		}
		writer.Close()
	}
}

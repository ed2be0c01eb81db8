package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/dataset"
	"github.com/planetwars/planetwars/tournament"
)

// An exportOutput is where a dataset goes, and in what form.
type exportOutput struct {
	path    string // "" for stdout
	format  string
	gzipped bool
}

func readExportOutput(c *cli.Context) (exportOutput, error) {
	flags := &app.FlagReader{Context: c}
	o := exportOutput{path: c.String("out"), format: flags.Choice("format", "jsonl", "parquet")}
	name, gzipped := strings.CutSuffix(strings.ToLower(o.path), ".gz")
	o.gzipped = gzipped
	if !c.IsSet("format") && strings.HasSuffix(name, ".parquet") {
		o.format = "parquet"
	}
	if isStdout(o.path) {
		o.path = ""
	}
	switch {
	case flags.Err != nil:
		return o, flags.Err
	case o.gzipped && o.format == "parquet":
		return o, errors.New("-o: Parquet is compressed already, so leave out the .gz")
	case isReplay(c, o.path): // as the first file of -o *.json would be
		return o, fmt.Errorf("writing to %s would overwrite a replay", o.path)
	}
	return o, nil
}

// isStdout is true for /dev/stdout too, which may lead to a file that is being appended to.
func isStdout(path string) bool {
	named, _ := os.Stat(path)
	stdout, _ := os.Stdout.Stat()
	return path == "-" || os.SameFile(named, stdout)
}

func isReplay(c *cli.Context, path string) bool {
	const largest = 16 << 20 // so that an earlier dataset is not read for long
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return false
	}
	_, err := readReplayFile(c, path)
	return err == nil
}

func (o exportOutput) write(c *cli.Context, e *dataset.Export) error {
	if o.path == "" {
		return o.stream(c, e, c.App.Writer)
	}
	file, err := dataset.Create(o.path, e.Inputs)
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := o.stream(c, e, file.File); err != nil {
		return err
	}
	return file.Commit()
}

// stream returns as soon as there is a signal, even if the export is waiting for a pipe.
func (o exportOutput) stream(c *cli.Context, e *dataset.Export, w io.Writer) error {
	if terminalWidth(w) > 0 {
		if o.format == "parquet" {
			return errors.New("a terminal cannot show Parquet; give -o FILE, or redirect the output")
		}
		e.OnChore, e.OnProgress = func(tournament.Chore) {}, func(tournament.Progress) {} // the rows show it
	}
	done := make(chan error, 1)
	go func() { done <- o.encode(c, e, w) }()
	select {
	case err := <-done:
		return err
	case <-c.Done():
		return c.Err()
	}
}

func (o exportOutput) encode(c *cli.Context, e *dataset.Export, w io.Writer) error {
	if err := e.Survey(c.Context); err != nil {
		return err
	}
	switch {
	case o.format == "parquet":
		return e.Run(c.Context, dataset.NewParquet(w))
	case !o.gzipped:
		return e.Run(c.Context, dataset.NewJSONL(w))
	}
	compressor := gzip.NewWriter(w)
	if err := e.Run(c.Context, dataset.NewJSONL(compressor)); err != nil {
		return err
	}
	return compressor.Close()
}

package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/research/dataset"
	"github.com/planetwars/planetwars/tournament"
)

// An exportOutput is where a dataset goes, and in what form.
type exportOutput struct {
	target  *output.Target
	format  string
	gzipped bool
}

func readExportOutput(c *cli.Context) (o exportOutput, err error) {
	flags := &app.FlagReader{Context: c}
	name, gzipped := strings.CutSuffix(strings.ToLower(c.String("out")), ".gz")
	o = exportOutput{format: flags.Choice("format", "jsonl", "parquet"), gzipped: gzipped}
	if !c.IsSet("format") && strings.HasSuffix(name, ".parquet") {
		o.format = "parquet"
	}
	kind := output.JSONL
	switch {
	case flags.Err != nil:
		return o, flags.Err
	case o.format == "parquet" && gzipped:
		return o, errors.New("-o: Parquet is compressed already, so leave out the .gz")
	case o.format == "parquet":
		kind = output.Parquet
	}
	o.target, err = output.CheckOrStdout(c.String("out"), kind, c.Args().Slice()...)
	if _, misnamed := errors.AsType[output.NameError](err); misnamed && !c.IsSet("format") {
		err = fmt.Errorf("%w, or in .parquet for Parquet", err)
	}
	return o, err
}

// stream returns as soon as there is a signal, even if the export is waiting for a pipe.
func (o exportOutput) stream(c *cli.Context, e *dataset.Export, w io.Writer) error {
	if progress.TerminalWidth(w) > 0 {
		if o.format == "parquet" {
			return errors.New("a terminal cannot show Parquet; give -o FILE, or redirect the output")
		}
		e.OnStep, e.OnProgress = func(string, int) {}, func(tournament.Progress) {} // The rows show it.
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

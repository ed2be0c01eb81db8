// Package viewer makes the pages and pictures of games and tournaments.
//
// A page is one file that needs no network. It plays a game's orders itself, and
// shows nothing unless they lead to the referee's result.
package viewer

import (
	_ "embed"
	"encoding/json"
	"io"
	"strings"
)

//go:generate go run ./bundler/main.go

// The pages are bundled from their sources in the folder pages.
var (
	//go:embed bundles/game.html
	gameBundle string

	//go:embed bundles/report.html
	reportBundle string

	//go:embed bundles/tuning.html
	tuningBundle string

	//go:embed bundles/show.html
	showBundle string
)

// WriteTuning writes a tuning's page, in which writeContent adds the title and the body.
func WriteTuning(w io.Writer, writeContent func(io.Writer) error) error {
	return writePage(w, tuningBundle, writeContent)
}

// WriteShow writes the page of a show, whose data encodes as the Show of pages/show/main.js.
func WriteShow(w io.Writer, data any) error { return writePageOf(w, showBundle, data) }

// writePageOf writes a bundled page whose data is one value in JSON.
func writePageOf(w io.Writer, bundle string, data any) error {
	return writePage(w, bundle, func(w io.Writer) error {
		return writePacked(w, dataTag("data"), dataEnd, func(w io.Writer) error { return json.NewEncoder(w).Encode(data) })
	})
}

// writePage writes a bundled page, in which writeData adds the elements that hold its data.
func writePage(w io.Writer, bundle string, writeData func(io.Writer) error) error {
	before, after, _ := strings.Cut(bundle, dataMark)
	if _, err := io.WriteString(w, before); err != nil {
		return err
	}
	if err := writeData(w); err != nil {
		return err
	}
	_, err := io.WriteString(w, after)
	return err
}

// dataMark is where a bundled page takes its data.
const dataMark = "<!--DATA-->"

// ServedPages returns the pages of the results and of a game, in the form that asks a
// server for its data.
func ServedPages() (results, game string) {
	served := strings.NewReplacer(`<html lang="en">`, `<html lang="en" data-served>`, dataMark, "")
	return served.Replace(reportBundle), served.Replace(gameBundle)
}

package main

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/upload"
)

const (
	firstPoll   = 100 * time.Millisecond
	slowestPoll = time.Second

	longestOutage = 5 * time.Minute
)

// awaitVerdict shows an upload's outputs as they come, and outlasts a restart of the site.
func awaitVerdict(c *cli.Context, site *siteClient, sent upload.Upload) (upload.Upload, error) {
	screen := &uploadScreen{out: c.App.Writer, notes: c.App.ErrWriter, summary: sent.Summary}
	lastHeard, isDown := time.Now(), false
	for pause := firstPoll; ; pause = min(pause+firstPoll, slowestPoll) {
		select {
		case <-c.Done():
			return upload.Upload{}, c.Err()
		case <-time.After(pause):
		}
		u, err := site.upload(c.Context, sent.ID)
		switch {
		case err == nil:
			lastHeard, isDown = time.Now(), false
			screen.show(u)
		case c.Err() != nil || !isPassing(err) || time.Since(lastHeard) > longestOutage:
			return upload.Upload{}, fmt.Errorf("the upload was accepted, but its verdict cannot be had: %w", err)
		case !isDown:
			isDown = true
			fmt.Fprintln(c.App.ErrWriter, "The site does not answer. The upload is safe there; waiting for it to come back.")
		}
		if err == nil && u.State.IsFinal() {
			return u, nil
		}
	}
}

// An uploadScreen prints what is new of an upload. The site's text is not trusted.
type uploadScreen struct {
	out, notes            io.Writer
	build, check, summary string // as last shown
}

func (s *uploadScreen) show(u upload.Upload) {
	s.extend("Build", &s.build, u.Build)
	s.extend("Check", &s.check, u.Check)
	isQuiet := u.State == upload.Waiting || u.State == upload.Checking && u.Build == ""
	if isQuiet && u.Summary != s.summary {
		s.summary = u.Summary
		fmt.Fprintln(s.notes, text.Line(u.Summary))
	}
}

// extend starts afresh if an output has not merely grown, as when the site has begun again.
func (s *uploadScreen) extend(title string, shown *string, output string) {
	if strings.HasPrefix(*shown, output) {
		return
	}
	rest, hasGrown := strings.CutPrefix(output, *shown)
	if *shown == "" || !hasGrown {
		fmt.Fprintf(s.out, "\n%s:\n", title)
	}
	*shown = output
	fmt.Fprint(s.out, text.Block(rest))
}

package client

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/upload"
)

const (
	firstPoll   = 100 * time.Millisecond
	slowestPoll = time.Second

	longestOutage = 5 * time.Minute
)

// AwaitVerdict shows an upload's outputs as they come, and outlasts a restart of the site. A
// trial does not.
func (s *Client) AwaitVerdict(ctx context.Context, sent upload.Upload, out, notes io.Writer) (upload.Upload, error) {
	screen := &uploadScreen{out: out, notes: notes, summary: sent.Summary}
	lastHeard, isDown := time.Now(), false
	for pause := firstPoll; ; pause = min(pause+firstPoll, slowestPoll) {
		select {
		case <-ctx.Done():
			return upload.Upload{}, ctx.Err()
		case <-time.After(pause):
		}
		u, err := s.upload(ctx, sent.ID)
		switch {
		case err == nil:
			lastHeard, isDown = time.Now(), false
			screen.show(u)
		case sent.Trial && ctx.Err() == nil:
			return upload.Upload{}, fmt.Errorf("the trial's verdict cannot be had, so try it again: %w", err)
		case ctx.Err() != nil || !isPassing(err) || time.Since(lastHeard) > longestOutage:
			return upload.Upload{}, fmt.Errorf("the upload was accepted, but its verdict cannot be had: %w", err)
		case !isDown:
			isDown = true
			fmt.Fprintln(notes, "The site does not answer. The upload is safe there; waiting for it to come back.")
		}
		if err == nil && u.State.IsFinal() {
			return u, nil
		}
	}
}

// An uploadScreen prints what is new of an upload. The site's text is not trusted.
type uploadScreen struct {
	out, notes            io.Writer
	build, check, summary string // They are as last shown.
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

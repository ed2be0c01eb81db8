package viewer

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"errors"
	"io"

	"github.com/planetwars/planetwars/tournament/replay"
)

var errPageCutShort = errors.New("the page is cut short")

// ReadReplay reads the replay inside a game's page.
func ReadReplay(page io.Reader) (*replay.Replay, error) {
	text := bufio.NewReader(page)
	err := skipPast(text, []byte(dataTag("replay")))
	if errors.Is(err, io.EOF) {
		return nil, errors.New("the page holds no replay")
	}
	if err != nil {
		return nil, err
	}
	r, err := replay.Read(base64.NewDecoder(base64.StdEncoding, elementText{text}))
	if errors.Is(err, errPageCutShort) {
		return nil, errPageCutShort
	}
	if err != nil {
		return nil, err
	}
	// Whatever is piping the page in must be able to finish.
	if _, err := io.Copy(io.Discard, text); err != nil {
		return nil, err
	}
	return r, nil
}

// skipPast discards text up to the end of the first mark.
func skipPast(text *bufio.Reader, mark []byte) error {
	for {
		window, err := text.Peek(text.Size())
		if i := bytes.Index(window, mark); i >= 0 {
			_, err := text.Discard(i + len(mark))
			return err
		}
		if err != nil {
			return err
		}
		// The mark may straddle the end of the window.
		if _, err := text.Discard(len(window) - len(mark)); err != nil {
			return err
		}
	}
}

// An elementText reads a page up to its next tag.
type elementText struct{ page *bufio.Reader }

func (e elementText) Read(p []byte) (int, error) {
	window, err := e.page.Peek(min(len(p), e.page.Size()))
	text, _, ends := bytes.Cut(window, []byte("<"))
	switch {
	case len(text) > 0:
		return e.page.Discard(copy(p, text))
	case ends:
		return 0, io.EOF
	case errors.Is(err, io.EOF):
		return 0, errPageCutShort
	}
	return 0, err
}

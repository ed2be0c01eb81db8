package viewer

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/planetwars/planetwars/tournament/replay"
)

var errPageCutShort = errors.New("the page is cut short")

// readPage reads the replay inside a game's page, and its analysis, which is nil if it has none.
func readPage(text *bufio.Reader) (r *replay.Replay, analysis any, err error) {
	tagStart := strings.TrimSuffix(dataTag(""), `">`)
	for {
		if err := skipPast(text, []byte(tagStart)); errors.Is(err, io.EOF) {
			return nil, nil, errors.New("the page holds no replay")
		} else if err != nil {
			return nil, nil, err
		}
		rest, _ := text.ReadSlice('>') // Reading on meets any error again.
		switch tagStart + string(rest) {
		case dataTag("data"):
			analysis = readAnalysis(text)
		case dataTag("replay"):
			r, err = readReplay(text)
			return r, analysis, err
		}
	}
}

// readAnalysis reads the start of a page's data, as far as its analysis. It returns nil if the
// data is damaged, since the replay is enough for a new page.
func readAnalysis(text *bufio.Reader) any {
	const mostBytes = 64 << 20 // No game that fits a page has so long an analysis.
	data, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, elementText{text}))
	if err != nil {
		return nil
	}
	object := json.NewDecoder(io.LimitReader(data, mostBytes))
	_, _ = object.Token() // It is the opening brace.
	for {
		var value json.RawMessage
		key, err := object.Token()
		if err != nil || key == "distances" || object.Decode(&value) != nil {
			return nil
		}
		if key == "analysis" {
			return value
		}
	}
}

func readReplay(text *bufio.Reader) (*replay.Replay, error) {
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

package viewer

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"io"
	"regexp"
	"strings"
	"sync"
)

// A Page is a stored page, taken apart: the text that shows its data, and that data unpacked.
type Page struct {
	Code string
	Data []byte
}

// StaticCode returns that of a report, and of the page that its games share.
func StaticCode() (report, game string) {
	empty := dataTag("data") + dataEnd
	return strings.Replace(reportBundle, dataMark, empty, 1), strings.Replace(gameBundle, dataMark, empty, 1)
}

// HoldsData reports whether a file is one of our pages, from any release.
func HoldsData(file []byte) bool { return bytes.Contains(file, []byte(dataTag("data"))) }

var errNoData = errors.New("its data is damaged")

// ParsePage takes apart a page that [WriteReport] has written. It unpacks at most so many bytes.
func ParsePage(file string, mostBytes int) (Page, error) {
	before, rest, _ := strings.Cut(file, dataTag("data"))
	packed, after, found := strings.Cut(rest, dataEnd)
	if !found {
		return Page{}, errNoData
	}
	data, err := unpack64(packed, mostBytes)
	return Page{before + dataTag("data") + dataEnd + after, data}, err
}

var storedGameStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^` + stampPrefix + `[0-9a-f]*` + regexp.QuoteMeta(gamePrefix))
})

// ParseGameData is like [ParsePage], for a file that [AddGame] has written, which has no code.
func ParseGameData(file string, mostBytes int) (Page, error) {
	start := storedGameStart().FindString(file)
	packed, ends := strings.CutSuffix(file[len(start):], gameSuffix)
	if start == "" || !ends {
		return Page{}, errNoData
	}
	data, err := unpack64(packed, mostBytes)
	return Page{Data: data}, err
}

// unpack64 undoes [writePacked]. No text gives no data.
func unpack64(packed string, mostBytes int) (data []byte, err error) {
	if packed == "" {
		return nil, nil
	}
	text, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(text, int64(mostBytes)+1))
	}
	if err != nil || len(data) > mostBytes {
		return nil, errNoData
	}
	return data, nil
}

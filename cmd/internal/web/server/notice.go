package server

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/planetwars/planetwars/maps/textfile"
	"github.com/planetwars/planetwars/tournament/rundir"
)

const maxNoticeBytes = 64 << 10

// A notice is the organiser's, as the page shows it. Both fields are "" if there is none.
type notice struct{ revision, html string }

// A noticeCache keeps each version of the file from being rendered, or warned of, twice.
type noticeCache struct {
	mu       sync.Mutex
	markdown string
	problem  string
	notice
}

func (s *Server) noticeAnswer(w http.ResponseWriter, r *request) error {
	if err := newQuery(r).check(); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, map[string]string{"html": s.readNotice().html})
}

// readNotice reads the file each time, so that a change shows at the next poll.
func (s *Server) readNotice() notice {
	c := &s.notice
	c.mu.Lock()
	defer c.mu.Unlock()
	markdown, err := readMarkdown(rundir.NoticeFile.In(s.options.Dir))
	if err == nil {
		c.problem = ""
	} else if err.Error() != c.problem {
		c.problem = err.Error()
		s.options.Say("warning: the site shows no notice: " + c.problem)
	}
	if markdown != c.markdown {
		c.markdown, c.notice = markdown, renderNotice(markdown)
	}
	return c.notice
}

func readMarkdown(path string) (string, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a file", path)
	case info.Size() > maxNoticeBytes:
		return "", fmt.Errorf("%s is larger than the limit of %d KiB", path, maxNoticeBytes>>10)
	}
	data, err := os.ReadFile(path)
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(textfile.Decode(data)), err
}

// renderNotice relies on goldmark's defaults, which leave out raw HTML and links to scripts.
func renderNotice(markdown string) notice {
	if strings.TrimSpace(markdown) == "" {
		return notice{}
	}
	var html strings.Builder
	_ = goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(markdown), &html) // A builder never fails.
	return notice{fmt.Sprintf("%.8x", sha256.Sum256([]byte(markdown))), html.String()}
}

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/cmd/internal/upload"
)

const (
	answerTime     = 30 * time.Second
	sendTime       = 6 * time.Minute // longer than a site allows
	maxAnswerBytes = 1 << 20
)

// A siteClient speaks to a league's website.
type siteClient struct {
	base  *url.URL // its path ends in a slash
	token string
	http  *http.Client
}

// newSiteClient never repeats an address in an error, as it may have a token in it.
func newSiteClient(address string) (*siteClient, error) {
	base, err := url.Parse(address)
	switch {
	case err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Hostname() == "":
		return nil, errors.New("the first argument must be the site's address, such as https://example.org/league/")
	case base.User != nil || base.RawQuery != "" || holdsToken(address):
		return nil, fmt.Errorf("the site's address must have no token, password or query in it; a token goes in %s", tokenVariable)
	case base.Scheme == "http" && !isLoopback(base.Hostname()):
		return nil, fmt.Errorf("plain http would show your token to anyone between here and %s: use the site's https address", base.Hostname())
	}
	base.Fragment, base.RawFragment, base.ForceQuery = "", "", false
	// A redirect could carry the token elsewhere, or turn an upload into a request without it.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &siteClient{base: base.JoinPath("/"), http: &http.Client{CheckRedirect: stay}}, nil
}

func holdsToken(address string) bool {
	const shortest = 20
	isSeparator := func(r rune) bool { return strings.ContainsRune("/#=&:@.", r) }
	for word := range strings.FieldsFuncSeq(address, isSeparator) {
		if secret, found := strings.CutPrefix(word, "pw_"); found && len(secret) >= shortest {
			return true
		}
	}
	return false
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

func (s *siteClient) entrantPage(publicName string) string {
	return s.base.String() + "#entrant=" + strings.ReplaceAll(url.QueryEscape(publicName), "+", "%20")
}

// uploadLimit returns the most bytes that the site takes, and fails if it takes none.
func (s *siteClient) uploadLimit(ctx context.Context) (int64, error) {
	var status struct {
		Revision *string
		Uploads  *struct {
			Open     bool
			MaxBytes int64 `json:"max_bytes"`
			Deadline time.Time
		}
	}
	err := s.get(ctx, "api/status", &status)
	refused, isRefused := errors.AsType[siteError](err)
	switch {
	case isRefused && refused.status == http.StatusNotFound, err == nil && status.Revision == nil:
		return 0, s.notASite()
	case err != nil:
		return 0, err
	case status.Uploads == nil:
		return 0, fmt.Errorf("%s takes no uploads", s.base)
	case !status.Uploads.Open:
		return 0, fmt.Errorf("uploads closed on %s", status.Uploads.Deadline.Local().Format(deadlineLayout))
	}
	return status.Uploads.MaxBytes, nil
}

func (s *siteClient) notASite() error {
	return fmt.Errorf("%s is not the front page of a planetwars site", s.base)
}

// A siteAccount is an entrant's real name and public one.
type siteAccount struct{ Entrant, Bot string }

func (s *siteClient) account(ctx context.Context) (who siteAccount, err error) {
	if err = s.get(ctx, "api/account", &who); err == nil && who.Entrant == "" {
		err = errors.New("the organiser's token is no entrant's, so it cannot upload; use planetwars league add")
	}
	return who, err
}

func (s *siteClient) upload(ctx context.Context, id string) (u upload.Upload, err error) {
	err = s.get(ctx, "api/uploads/"+url.PathEscape(id), &u)
	return u, err
}

func (s *siteClient) send(ctx context.Context, name string, content []byte) (sent upload.Upload, err error) {
	ctx, cancel := context.WithTimeout(ctx, sendTime)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.base.String()+"api/uploads?file="+url.QueryEscape(name), bytes.NewReader(content))
	if err != nil {
		return sent, err
	}
	request.Header.Set("Content-Type", "application/octet-stream")
	request.Header.Set("Expect", "100-continue") // so that a refusal comes before the content goes
	err = s.do(request, &sent)
	if _, isUnanswered := errors.AsType[*url.Error](err); isUnanswered {
		return sent, fmt.Errorf("%w\nThe upload may not have arrived. It is safe to submit it again", err)
	} else if err == nil && sent.ID == "" {
		return sent, s.notASite()
	}
	return sent, err
}

func (s *siteClient) get(ctx context.Context, path string, answer any) error {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.base.String()+path, nil)
	if err != nil {
		return err
	}
	return s.do(request, answer)
}

func (s *siteClient) do(request *http.Request, answer any) error {
	if s.token != "" {
		request.Header.Set("Authorization", "Bearer "+s.token)
	}
	response, err := s.http.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes))
	switch {
	case err != nil:
		return &url.Error{Op: "reading", URL: request.URL.String(), Err: err}
	case response.StatusCode >= http.StatusMultipleChoices:
		return newSiteError(response, body)
	case json.Unmarshal(body, answer) != nil:
		return s.notASite()
	}
	return nil
}

// A siteError is a refusal by a site, or by a proxy in front of it.
type siteError struct {
	status int
	reason string
}

func (e siteError) Error() string { return text.Line(e.reason) }

func newSiteError(response *http.Response, body []byte) siteError {
	var said struct{ Error string }
	e := siteError{status: response.StatusCode}
	if target, err := response.Location(); err == nil {
		e.reason = fmt.Sprintf("the site redirects to %s, and a token follows no redirect: give the site's own address", target.Redacted())
	} else if json.Unmarshal(body, &said) == nil && said.Error != "" {
		e.reason = said.Error
	} else {
		e.reason = "the site answers " + response.Status
	}
	if wait, err := time.ParseDuration(response.Header.Get("Retry-After") + "s"); err == nil {
		e.reason += fmt.Sprintf("; try again in %v", wait)
	}
	return e
}

// isPassing reports whether an error may be gone when the site is next asked.
func isPassing(err error) bool {
	if refused, ok := errors.AsType[siteError](err); ok {
		return refused.status >= http.StatusInternalServerError || refused.status == http.StatusTooManyRequests
	}
	_, isUnanswered := errors.AsType[*url.Error](err)
	return isUnanswered
}

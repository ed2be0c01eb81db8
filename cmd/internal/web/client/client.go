// Package client is the entrant's end of a league's website, as `planetwars submit` uses it.
package client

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

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/server"
	"github.com/planetwars/planetwars/cmd/internal/web/upload"
)

const (
	answerTime     = 30 * time.Second
	sendTime       = 6 * time.Minute // It is longer than a site allows.
	maxAnswerBytes = 1 << 20
)

// A Client speaks to a league's website.
type Client struct {
	base  *url.URL      // Its path ends in a slash.
	proxy *url.Userinfo // It is the name and password that a proxy asks for, or nil.
	token string
	http  *http.Client
}

// New never repeats an address in an error, as it may have a token in it.
func New(address string) (*Client, error) {
	base, err := url.Parse(address)
	switch {
	case err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Hostname() == "":
		return nil, errors.New("the first argument must be the site's address, such as https://example.org/league/")
	case base.RawQuery != "" || holdsToken(address):
		return nil, fmt.Errorf("the site's address must have no token or query in it; a token goes in %s", TokenVariable)
	case base.Scheme == "http" && !isLoopback(base.Hostname()):
		return nil, fmt.Errorf("plain http would show your token to anyone between here and %s: use the site's https address", base.Hostname())
	}
	proxy := base.User
	base.User, base.Fragment, base.RawFragment, base.ForceQuery = nil, "", "", false
	// A redirect could carry the token elsewhere, or turn an upload into a request without it.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{base: base.JoinPath("/"), proxy: proxy, http: &http.Client{CheckRedirect: stay}}, nil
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

// EntrantPage returns the address of an entrant's page.
func (s *Client) EntrantPage(publicName string) string {
	return s.base.String() + "#entrant=" + strings.ReplaceAll(url.QueryEscape(publicName), "+", "%20")
}

// UploadLimit returns the most bytes that the site takes, and fails if it takes none. Until
// there is a token it passes over the deadline, as the entrant may have an extension.
func (s *Client) UploadLimit(ctx context.Context) (int64, error) {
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
	case !status.Uploads.Open && s.token != "":
		return 0, fmt.Errorf("uploads closed on %s", status.Uploads.Deadline.Local().Format(course.DeadlineLayout))
	}
	return status.Uploads.MaxBytes, nil
}

func (s *Client) notASite() error {
	return fmt.Errorf("%s is not the front page of a planetwars site", s.base)
}

// An Account is an entrant's real name and public one.
type Account struct{ Entrant, Bot string }

func (s *Client) account(ctx context.Context) (who Account, err error) {
	if err = s.get(ctx, "api/account", &who); err == nil && who.Entrant == "" {
		err = errors.New("the organiser's token is no entrant's, so it cannot upload; use planetwars league add")
	}
	return who, err
}

func (s *Client) upload(ctx context.Context, id string) (u upload.Upload, err error) {
	err = s.get(ctx, "api/uploads/"+url.PathEscape(id), &u)
	return u, err
}

// Send uploads a file, and returns once the site has accepted it.
func (s *Client) Send(ctx context.Context, name string, content []byte) (upload.Upload, error) {
	return s.post(ctx, "api/uploads", name, content)
}

// Try is like [Client.Send] for a trial.
func (s *Client) Try(ctx context.Context, name string, content []byte) (upload.Upload, error) {
	return s.post(ctx, "api/trials", name, content)
}

func (s *Client) post(ctx context.Context, path, name string, content []byte) (sent upload.Upload, err error) {
	ctx, cancel := context.WithTimeout(ctx, sendTime)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.base.String()+path+"?file="+url.QueryEscape(name), bytes.NewReader(content))
	if err != nil {
		return sent, err
	}
	request.Header.Set("Content-Type", "application/octet-stream")
	request.Header.Set("Expect", "100-continue") // A refusal then comes before the content goes.
	err = s.do(request, &sent)
	if _, isUnanswered := errors.AsType[*url.Error](err); isUnanswered {
		return sent, fmt.Errorf("%w\nThe upload may not have arrived. It is safe to submit it again", err)
	} else if err == nil && sent.ID == "" {
		return sent, s.notASite()
	}
	return sent, err
}

// Choose has one of the entrant's earlier versions play.
func (s *Client) Choose(ctx context.Context, version int) error {
	return s.ask(ctx, http.MethodPost, fmt.Sprint("api/choice?version=", version), new(struct{}))
}

func (s *Client) get(ctx context.Context, path string, answer any) error {
	return s.ask(ctx, http.MethodGet, path, answer)
}

func (s *Client) ask(ctx context.Context, method, path string, answer any) error {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, s.base.String()+path, nil)
	if err != nil {
		return err
	}
	return s.do(request, answer)
}

func (s *Client) do(request *http.Request, answer any) error {
	if s.proxy != nil {
		password, _ := s.proxy.Password()
		request.SetBasicAuth(s.proxy.Username(), password)
		request.Header.Set(server.TokenHeader, s.token)
	} else if s.token != "" {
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
	switch target, err := response.Location(); {
	case err == nil:
		e.reason = fmt.Sprintf("the site redirects to %s, and a token follows no redirect: give the site's own address", target.Redacted())
	case json.Unmarshal(body, &said) == nil && said.Error != "":
		e.reason = said.Error
	case strings.HasPrefix(response.Header.Get("WWW-Authenticate"), "Basic"):
		e.reason = "the site asks for a password of its own: give it in the address, as in https://NAME:PASSWORD@example.org/league/"
	default:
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

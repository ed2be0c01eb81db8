package upload

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// A Rejection is why an entrant's request was not accepted, in words for them.
type Rejection struct {
	Kind       Kind
	Reason     string
	RetryAfter time.Duration // It is for TooOften.
}

func (r Rejection) Error() string { return r.Reason }

// A Kind is a kind of [Rejection].
type Kind int

// The kinds.
const (
	Invalid Kind = iota
	Forbidden
	TooLarge
	TooOften
)

func reject(kind Kind, format string, args ...any) error {
	return Rejection{Kind: kind, Reason: fmt.Sprintf(format, args...)}
}

var errTooLarge = reject(TooLarge, "the file is larger than the limit of %d MiB", MaxBytes>>20)

const waitingSummary = "It is waiting to be checked."

// Accept stores an entrant's file, and returns only when that would survive a power cut. size
// is what the sender has announced, or -1. Whatever can be rejected without the content is
// rejected before any is read.
func (in *Inbox) Accept(entrant, name string, size int64, content io.Reader) (Upload, error) {
	return in.accept(Upload{Entrant: entrant, File: name}, size, content)
}

// Try is like [Inbox.Accept] for a trial, which is judged as an upload is, and changes nothing in
// the league. It lasts until the inbox is closed.
func (in *Inbox) Try(entrant, name string, size int64, content io.Reader) (Upload, error) {
	return in.accept(Upload{Entrant: entrant, File: name, Trial: true}, size, content)
}

func (in *Inbox) accept(u Upload, size int64, content io.Reader) (_ Upload, err error) {
	if u.File, err = fileName(u.File); err != nil {
		return Upload{}, err
	}
	if err := in.checkTime(u.Entrant, in.now()); err != nil {
		return Upload{}, err
	}
	if size > MaxBytes {
		return Upload{}, errTooLarge
	}
	if err := in.reserve(u.allowance()); err != nil {
		return Upload{}, err
	}
	u.ID, u.State, u.Summary = NewID(), Waiting, waitingSummary
	stored, err := in.store(u, content)
	if err != nil {
		in.release(u.allowance())
	}
	return stored, err
}

// NewID returns one that nobody can guess, in the form of a game's.
func NewID() string {
	id := make([]byte, 8)
	rand.Read(id)
	return hex.EncodeToString(id)
}

// fileName returns the last part of what may be a path on the sender's machine.
func fileName(given string) (string, error) {
	name := given[strings.LastIndexAny(given, `/\`)+1:]
	switch {
	case strings.Trim(name, ". ") == "":
		return "", reject(Invalid, "the file needs a name, such as bot.zip or MyBot.py")
	case len(name) > maxNameBytes:
		return "", reject(Invalid, "the file's name is longer than the limit of %d bytes", maxNameBytes)
	case !utf8.ValidString(name) || text.Line(name) != name:
		return "", reject(Invalid, "the file's name must be plain text")
	}
	return name, nil
}

func (in *Inbox) checkTime(entrant string, t time.Time) error {
	deadline, err := in.deadline(entrant)
	if err != nil || IsInTime(t, deadline) {
		return err
	}
	return reject(Forbidden, "uploads closed at %s", deadline.Format(time.RFC3339))
}

// An allowance is what the limits on an entrant count. Trials have their own, so that they
// never keep an upload from meeting the deadline.
type allowance struct{ entrant, things string }

func (u Upload) allowance() allowance {
	if u.Trial {
		return allowance{u.Entrant, "trials"}
	}
	return allowance{u.Entrant, "uploads"}
}

// reserve counts one more upload as in transit, if the limits allow it.
func (in *Inbox) reserve(a allowance) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	arriving := in.inTransit[a]
	pending, stored := arriving, int64(0)
	var recent []time.Time
	periodStart := in.now().Add(-RatePeriod)
	for _, e := range in.entries {
		if e.Upload.allowance() != a {
			continue
		}
		stored += e.Upload.Bytes + e.KeptBytes + 2*maxOutputBytes
		if !e.Upload.State.IsFinal() {
			pending++
		}
		if e.Upload.Received.After(periodStart) {
			recent = append(recent, e.Upload.Received)
		}
	}
	switch {
	case stored >= maxStoredBytes:
		return reject(Forbidden, "your %s fill the %d GiB that an entrant may have: ask the organiser to clear some", a.things, maxStoredBytes>>30)
	case len(recent)+arriving >= MaxPerPeriod && len(recent) > 0:
		reason := fmt.Sprintf("you have reached the limit of %d %s in %v minutes", MaxPerPeriod, a.things, RatePeriod.Minutes())
		return Rejection{Kind: TooOften, Reason: reason, RetryAfter: recent[0].Sub(periodStart)}
	case pending >= maxPending:
		const usualJudgement = 5 * time.Second
		reason := fmt.Sprintf("you have %d %s that are yet to be checked, which is the limit", maxPending, a.things)
		return Rejection{Kind: TooOften, Reason: reason, RetryAfter: usualJudgement}
	}
	in.inTransit[a]++
	return nil
}

func (in *Inbox) release(a allowance) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.inTransit[a]--
}

// store fills a folder that a restart would clear away, and then commits it.
func (in *Inbox) store(u Upload, content io.Reader) (Upload, error) {
	if _, err := in.presentVersion(u.Entrant); err != nil {
		return Upload{}, err
	}
	partial := in.folder(partialPrefix + u.ID)
	defer os.RemoveAll(partial)
	path := filePath(partial, u.File)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return Upload{}, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return Upload{}, err
	}
	defer file.Close()
	if err := in.receive(&u, file, content); err != nil {
		return Upload{}, err
	}
	if err := errors.Join(file.Sync(), file.Close(), safefile.Sync(filepath.Dir(path))); err != nil {
		return Upload{}, err
	}
	return u, in.commit(u, partial)
}

// receive copies the content, and notes in u what arrived, and when.
func (in *Inbox) receive(u *Upload, file io.Writer, content io.Reader) (err error) {
	hash := sha256.New()
	u.Bytes, err = io.Copy(io.MultiWriter(file, hash), io.LimitReader(content, MaxBytes+1))
	arrived := in.now()
	switch {
	case err != nil:
		return err
	case u.Bytes > MaxBytes:
		return errTooLarge
	case u.Bytes == 0:
		return reject(Invalid, "the file is empty")
	}
	u.SHA256, u.Received = hex.EncodeToString(hash.Sum(nil)), arrived.UTC().Truncate(time.Millisecond)
	return in.checkTime(u.Entrant, arrived)
}

// commit gives an upload the next number and its lasting folder. It is then no longer in transit.
func (in *Inbox) commit(u Upload, partial string) error {
	in.committing.Lock()
	defer in.committing.Unlock()
	r := record{Number: in.lastNumber() + 1, Upload: u}
	if err := r.write(partial); err != nil {
		return err
	}
	if err := os.Rename(partial, in.folder(u.folderName())); err != nil {
		return err
	}
	if err := safefile.Sync(in.dir); err != nil {
		return errors.Join(err, os.Rename(in.folder(u.folderName()), partial))
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	in.insert(r)
	in.inTransit[u.allowance()]--
	in.nudge()
	return nil
}

func (in *Inbox) lastNumber() int {
	in.mu.Lock()
	defer in.mu.Unlock()
	if len(in.entries) == 0 {
		return 0
	}
	return in.entries[len(in.entries)-1].Number
}

package upload

import (
	"context"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/tournament/program"
)

// A Trial is a bot that has been tried, and can play unrated games until the inbox is closed.
type Trial struct{ path string }

// Trial returns the one with an id if it is wanted, or else a [Rejection].
func (in *Inbox) Trial(wanted func(Upload) bool, id string) (*Trial, error) {
	u, found := in.peek(id)
	if !found || !wanted(u) || u.State != Tried {
		return nil, reject(Invalid, "you have no trial %q that can play", id)
	}
	return &Trial{filePath(in.folder(u.folderName()), u.File)}, nil
}

// Find returns the bot, as other people's code.
func (t *Trial) Find(ctx context.Context) (*program.Source, error) {
	return program.FindSubmission(ctx, t.path, maxUnpackedBytes)
}

func (j *judgement) concludeTrial(verdict course.Verdict, cause string) {
	switch u := &j.Upload; {
	case verdict == course.Broken:
		j.concludeRefused(j.forEntrant(cause), 0)
	case *u.Passed:
		u.State, u.Summary = Tried, "It passes the check."
	default:
		u.State, u.Summary = Tried, "It fails the check."
	}
	j.Upload.Summary += " It is only a trial, so it is not handed in."
}

package upload

import (
	"context"
	"fmt"
	"sync"
	"time"
)

// Run judges uploads until ctx is done. Those that it has not finished wait for the next run.
func (in *Inbox) Run(ctx context.Context) {
	var working sync.WaitGroup
	defer working.Wait()
	for ctx.Err() == nil {
		if j := in.take(); j != nil {
			working.Go(func() { in.work(ctx, j) })
			continue
		}
		select {
		case <-ctx.Done():
		case <-in.changed:
		}
	}
}

// nudge has [Inbox.Run] look for work again.
func (in *Inbox) nudge() {
	select {
	case in.changed <- struct{}{}:
	default:
	}
}

// take returns the oldest upload that may be judged now, or nil. Only an entrant's first
// may, so that theirs take effect in order, and occupy at most one worker.
func (in *Inbox) take() *judgement {
	in.mu.Lock()
	defer in.mu.Unlock()
	busy, suspectIsBusy := 0, false
	for _, e := range in.entries {
		if e.busy {
			busy++
			suspectIsBusy = suspectIsBusy || e.suspect
		}
	}
	if busy >= workers {
		return nil
	}
	seen := map[string]bool{}
	for _, e := range in.entries {
		if e.Upload.State.IsFinal() || seen[e.Upload.Entrant] {
			continue
		}
		seen[e.Upload.Entrant] = true
		suspect := e.Starts >= startsToSuspect
		if e.busy || e.resting || suspect && suspectIsBusy {
			continue
		}
		e.busy, e.suspect = true, suspect
		return &judgement{inbox: in, entry: e, record: e.record}
	}
	return nil
}

// work takes an upload to its verdict, or else puts it back.
func (in *Inbox) work(ctx context.Context, j *judgement) {
	starts := j.Starts
	err := in.judge(ctx, j)
	if err == nil {
		j.Starts = 0
		err = j.save()
	}
	switch u := j.Upload; {
	case err == nil && u.Trial: // It has changed nothing that the organiser need know of.
	case err == nil:
		in.options.Say(fmt.Sprintf("%s uploaded %s. %s", u.Entrant, u.File, u.Summary))
	case ctx.Err() != nil:
		j.putBack(starts, waitingSummary)
	default:
		j.putBack(starts, faultSummary)
		rest := in.letRest(j.entry)
		in.options.Say(fmt.Sprintf("warning: the upload %s of %s cannot be checked, and will be tried again in %v: %v", u.ID, u.Entrant, rest, err))
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	j.entry.busy = false
	in.nudge()
}

const faultSummary = "It is safe, but the server has a fault, and will try again; the organiser has been told."

// letRest keeps an upload from being taken for a while, and returns how long.
func (in *Inbox) letRest(e *entry) time.Duration {
	in.mu.Lock()
	defer in.mu.Unlock()
	e.resting, e.rest = true, min(max(firstRetry, 2*e.rest), longestRetry)
	time.AfterFunc(e.rest, func() {
		in.mu.Lock()
		defer in.mu.Unlock()
		e.resting = false
		in.nudge()
	})
	return e.rest
}

// A judgement is one try at judging an upload. Its record is its own until it is published.
type judgement struct {
	record
	inbox *Inbox
	entry *entry
}

func (j *judgement) folder() string { return j.inbox.folder(j.Upload.folderName()) }

// publish shows the record to readers. One with a verdict must be saved instead.
func (j *judgement) publish() {
	j.inbox.mu.Lock()
	defer j.inbox.mu.Unlock()
	j.entry.set(j.record)
}

func (j *judgement) save() error {
	if err := j.write(j.folder()); err != nil {
		return err
	}
	j.publish()
	return nil
}

// putBack returns an upload to the queue as it was last published, with nothing held against it.
func (j *judgement) putBack(starts int, summary string) {
	j.inbox.mu.Lock()
	j.record = j.entry.record
	j.inbox.mu.Unlock()
	j.Starts, j.Upload.State, j.Upload.Summary = starts, Waiting, summary
	_ = j.write(j.folder()) // A full disk may refuse this too; the next try writes it again.
	j.publish()
}

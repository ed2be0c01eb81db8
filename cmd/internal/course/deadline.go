package course

import (
	"errors"
	"fmt"
	"time"
)

// DeadlineLayout is how a deadline is shown to people.
const DeadlineLayout = "Monday 2 January 2006, 15:04:05 (UTC-07:00)"

// ParseTime reads a deadline. One without an offset is in the given zone, where the clocks must
// show it exactly once.
func ParseTime(value string, zone *time.Location) (time.Time, error) {
	if t, err := time.Parse(time.RFC3339, value); err == nil {
		return t, nil
	}
	for _, layout := range []string{"2006-01-02 15:04", time.DateTime} {
		shown, err := time.Parse(layout, value)
		if err != nil {
			continue
		}
		var times []time.Time
		for _, near := range []time.Duration{-24 * time.Hour, 24 * time.Hour} {
			_, offset := shown.Add(near).In(zone).Zone()
			t := shown.Add(-time.Duration(offset) * time.Second).In(zone)
			if t.Format(layout) == shown.Format(layout) && (times == nil || !t.Equal(times[0])) {
				times = append(times, t)
			}
		}
		switch len(times) {
		case 0:
			return time.Time{}, fmt.Errorf("%q does not exist in this machine's zone, as the clocks go forward then: choose another time", value)
		case 1:
			return times[0], nil
		}
		return time.Time{}, fmt.Errorf("%q comes twice in this machine's zone, as the clocks go back then: give %s or %s",
			value, times[0].Format(time.RFC3339), times[1].Format(time.RFC3339))
	}
	return time.Time{}, fmt.Errorf(`%q is not a time such as "2027-01-15 23:59" or 2027-01-15T23:59:00-05:00`, value)
}

// ParseDeadline is [ParseTime] in this machine's zone, but reads "none" as the zero time.
func ParseDeadline(value string) (time.Time, error) {
	if value == "none" {
		return time.Time{}, nil
	}
	return ParseTime(value, time.Local)
}

// ServeUntil sets the deadline that a server is started with, unless it was last started with
// that one too. So a restart undoes no later change.
func (l *Ledger) ServeUntil(deadline time.Time) {
	if !deadline.Equal(l.ServedDeadline) {
		l.Deadline, l.ServedDeadline = deadline, deadline
	}
}

// Extend gives an entrant a deadline of their own, or with the zero time takes it away.
func (l *Ledger) Extend(name string, until time.Time) error {
	if l.manifest.IsFinals() {
		return errors.New("the entrants of finals are fixed: give the extension in their league, and play them in a new folder")
	}
	x, err := l.findOrMeet(name)
	if err != nil {
		return err
	}
	e := l.entrantOf[x]
	switch {
	case until.IsZero():
	case l.Deadline.IsZero():
		return fmt.Errorf("%s has no deadline to extend", l.dir)
	case !until.After(l.Deadline):
		return fmt.Errorf("an extension must end after the deadline, which is %s", l.Deadline.Format(time.RFC3339))
	}
	for _, x := range e.identities {
		x.Extension = time.Time{}
	}
	e.root.Extension = until
	return nil
}

// Extension returns the zero time unless the entrant has one that ends after the deadline.
func (e *Entrant) Extension() (until time.Time) {
	for _, x := range e.identities {
		if deadline := e.ledger.Deadline; !deadline.IsZero() && x.Extension.After(deadline) && x.Extension.After(until) {
			until = x.Extension
		}
	}
	return until
}

// DeadlineFor returns the time at which an entrant's uploads close, or the zero time. For any
// other name it is that of the class.
func (l *Ledger) DeadlineFor(entrant string) time.Time {
	if e := l.Entrant(entrant); e != nil && !e.Extension().IsZero() {
		return e.Extension()
	}
	return l.Deadline
}

// IsLate also reports whether that is known. A download shows only a time by which a hand-in had
// been made, and of the platforms only Canvas marks one that was late.
func (e *Entrant) IsLate(h *HandIn) (late, known bool) {
	switch h.Source {
	case Upload:
		deadline := e.ledger.DeadlineFor(e.Name)
		return !deadline.IsZero() && h.Time.After(deadline), true
	case canvas:
		if extension := e.Extension(); h.Late && !extension.IsZero() { // Canvas knows nothing of extensions.
			return false, !h.Undated && !h.Time.After(extension)
		}
		return h.Late, true
	}
	return false, false
}

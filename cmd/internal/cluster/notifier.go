package cluster

import (
	"fmt"
	"maps"
	"sync"
	"time"
)

// A notifier tells the user what is going on. Any goroutine may use it.
type notifier struct {
	notify func(string) // It may be nil.

	mu       sync.Mutex
	reminded map[string]time.Time
}

func newNotifier(notify func(string)) *notifier {
	return &notifier{notify: notify, reminded: map[string]time.Time{}}
}

func (n *notifier) say(format string, args ...any) {
	if n.notify != nil {
		n.notify(fmt.Sprintf(format, args...))
	}
}

// remind says something that stays true, unless it has been said lately.
func (n *notifier) remind(format string, args ...any) {
	const reminderPeriod = 5 * time.Minute
	text := fmt.Sprintf(format, args...)
	n.mu.Lock()
	due := time.Since(n.reminded[text]) > reminderPeriod
	if due {
		maps.DeleteFunc(n.reminded, func(_ string, said time.Time) bool { return time.Since(said) > reminderPeriod })
		n.reminded[text] = time.Now()
	}
	n.mu.Unlock()
	if due {
		n.say("%s", text)
	}
}

func (n *notifier) forgetReminders() {
	n.mu.Lock()
	defer n.mu.Unlock()
	clear(n.reminded)
}

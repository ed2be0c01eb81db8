package simulate

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/research/action"
	"github.com/planetwars/planetwars/engine"
)

// A request has the fields of every operation.
type request struct {
	Op       string     `json:"op"`
	Settings settings   `json:"settings"`
	Starts   []start    `json:"starts"`
	Slot     int        `json:"slot"`
	Filename string     `json:"filename"`
	Map      string     `json:"map"`
	Turns    int        `json:"turns"`
	Turn     int        `json:"turn"`
	Enemy    bool       `json:"enemy"`
	Bot      string     `json:"bot"`
	Bots     []string   `json:"bots"`
	Players  [2]*string `json:"players"`

	parts [][]byte
}

// side returns the player of a position that the request is about.
func (r request) side() engine.Player {
	if r.Enemy {
		return engine.Enemy
	}
	return engine.Me
}

// A reply has the fields of every answer.
type reply struct {
	Error    string    `json:"error,omitempty"`
	Maps     int       `json:"maps,omitempty"`  // A start may choose from so many.
	Notes    string    `json:"notes,omitempty"` // They are lines for the user.
	Started  []started `json:"started,omitempty"`
	Ended    []ended   `json:"ended,omitempty"`
	Recorded *recorded `json:"recorded,omitempty"`

	parts [][]byte // They are valid until the next request.
}

// A failure is an error that ends the server, as the games cannot go on after it.
type failure struct{ error }

// A worker is the memory of one core's share of a request.
type worker struct {
	decoder
	turn action.Turn
}

// A server answers one client.
type server struct {
	busy         sync.Mutex // It is held during a request.
	format       format     // It is zero until the client has opened.
	form         action.Form
	games        *games     // They are nil if it asked for none.
	recording    *recording // It is nil until it browses one.
	workers      []*worker  // There is one for each core.
	observations *observations
}

// Serve answers requests until r ends, even in the middle of one. No process of any
// opponent is left when it returns.
func Serve(ctx context.Context, r io.Reader, w io.Writer) error {
	ctx, cancel := context.WithCancelCause(ctx)
	var s server
	// A read cannot be cancelled, so this goroutine may be left behind in one.
	go func() { cancel(s.serve(ctx, cancel, bufio.NewReader(r), bufio.NewWriter(w))) }()
	<-ctx.Done()

	s.busy.Lock()
	defer s.busy.Unlock()
	err := context.Cause(ctx)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	s.recording.close()
	if s.games != nil {
		err = errors.Join(err, s.games.close())
	}
	return err
}

func (s *server) serve(ctx context.Context, cancel context.CancelCauseFunc, r *bufio.Reader, w *bufio.Writer) error {
	fmt.Fprintf(w, "planetwars simulate %d\n", Protocol)
	if err := w.Flush(); err != nil {
		return err
	}
	requests := messageReader{Reader: r}
	for {
		message, err := requests.next()
		if err != nil {
			return fmt.Errorf("reading a request: %w", err)
		}
		reclaim := watchInput(r, cancel)
		if message, err = s.answer(ctx, message); err != nil {
			return err
		}
		if err := writeMessage(w, message); err != nil {
			return err
		}
		reclaim()
	}
}

// watchInput cancels a slow request if the input ends, as it does when the client dies. A
// quick one is spared the cost of a second reader. Nothing else may use r before reclaim returns.
func watchInput(r *bufio.Reader, cancel context.CancelCauseFunc) (reclaim func()) {
	const slow = 100 * time.Millisecond
	done := make(chan struct{})
	timer := time.AfterFunc(slow, func() {
		defer close(done)
		if _, err := r.Peek(1); err != nil {
			cancel(err)
		}
	})
	return func() {
		if !timer.Stop() {
			<-done
		}
	}
}

func (s *server) answer(ctx context.Context, message [][]byte) ([][]byte, error) {
	s.busy.Lock()
	defer s.busy.Unlock()
	if err := ctx.Err(); err != nil { // The games may be closed.
		return nil, err
	}
	answer, err := s.handle(ctx, message)
	if _, failed := errors.AsType[failure](err); failed {
		return nil, err
	}
	if err != nil {
		answer = reply{Error: err.Error()}
	}
	if s.games != nil {
		answer.Notes += s.games.notes.String()
		s.games.notes.Reset()
	}
	head, err := json.Marshal(answer)
	return append([][]byte{head}, answer.parts...), err
}

func (s *server) handle(ctx context.Context, message [][]byte) (reply, error) {
	r := request{parts: message[1:]}
	if err := json.Unmarshal(message[0], &r); err != nil {
		return reply{}, err
	}
	if isOpen := s.format != (format{}); isOpen == (r.Op == "open") {
		return reply{}, errors.New("the first request, and no other, must be open")
	}
	switch r.Op {
	case "open":
		return s.open(r.Settings)
	case "load":
		return s.load(r)
	case "advance":
		return s.advance(ctx, r)
	case "observe":
		return s.observe(r)
	case "read":
		return s.read(ctx, r)
	case "orders":
		return s.orders(r)
	case "label":
		return s.label(ctx, r)
	case "browse":
		return s.browse(ctx, r)
	case "next":
		return s.recording.take()
	}
	if s.games != nil {
		switch r.Op {
		case "ready":
			return s.ready(ctx, r)
		case "render":
			return s.render(r)
		case "reset":
			return s.reset(ctx, r)
		case "step":
			return s.step(ctx, r)
		case "save":
			return s.save()
		case "replay":
			return s.replay(r)
		}
	}
	return reply{}, fmt.Errorf("there is no operation %q here", r.Op)
}

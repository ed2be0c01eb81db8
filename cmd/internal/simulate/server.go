package simulate

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// A request has the fields of every operation.
type request struct {
	Op       string   `json:"op"`
	Settings settings `json:"settings"`
	Starts   []start  `json:"starts"`
	Slot     int      `json:"slot"`
	Filename string   `json:"filename"`
	Map      string   `json:"map"`
	Turns    int      `json:"turns"`
	Turn     int      `json:"turn"`
	Enemy    bool     `json:"enemy"`

	parts [][]byte
}

// A reply has the fields of every answer.
type reply struct {
	Error   string    `json:"error,omitempty"`
	Maps    int       `json:"maps,omitempty"`  // how many a start may choose from
	Notes   string    `json:"notes,omitempty"` // lines for the user
	Started []started `json:"started,omitempty"`
	Ended   []ended   `json:"ended,omitempty"`

	parts [][]byte // valid until the next request
}

// A failure is an error that ends the server, as the games cannot go on after it.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// A server answers one client.
type server struct {
	format       format // zero until the client has opened
	games        *games // nil if it asked for none
	boards       boardCache
	observations observations
}

// Serve answers requests until r ends, even in the middle of one. No process of any
// opponent is left when it returns.
func Serve(ctx context.Context, r io.Reader, w io.Writer) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	messages := make(chan [][]byte)
	go func() { cancel(receive(ctx, bufio.NewReader(r), messages)) }()

	var s server
	err := s.serve(ctx, messages, bufio.NewWriter(w))
	if errors.Is(context.Cause(ctx), io.EOF) {
		err = nil
	}
	if s.games != nil {
		err = errors.Join(err, s.games.close())
	}
	return err
}

// receive reads ahead of the server, so that a client's death is noticed during a turn.
func receive(ctx context.Context, r io.Reader, messages chan<- [][]byte) error {
	for {
		message, err := readMessage(r)
		if err != nil {
			return fmt.Errorf("reading a request: %w", err)
		}
		select {
		case messages <- message:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *server) serve(ctx context.Context, messages <-chan [][]byte, w *bufio.Writer) error {
	fmt.Fprintf(w, "planetwars simulate %d\n", Protocol)
	if err := w.Flush(); err != nil {
		return err
	}
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case message := <-messages:
			if err := s.answer(ctx, message, w); err != nil {
				return err
			}
		}
	}
}

func (s *server) answer(ctx context.Context, message [][]byte, w *bufio.Writer) error {
	answer, err := s.handle(ctx, message)
	if _, failed := errors.AsType[failure](err); failed {
		return err
	}
	if err != nil {
		answer = reply{Error: err.Error()}
	}
	if s.games != nil {
		answer.Notes += s.games.notes.String()
		s.games.notes.Reset()
	}
	head, err := json.Marshal(answer)
	if err != nil {
		return err
	}
	return writeMessage(w, append([][]byte{head}, answer.parts...))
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
		return s.open(ctx, r.Settings)
	case "load":
		return s.load(r)
	case "advance":
		return s.advance(r)
	case "observe":
		return s.observe(r)
	case "read":
		return s.read(ctx, r)
	case "orders":
		return s.orders(r)
	}
	if s.games != nil {
		switch r.Op {
		case "reset":
			return s.reset(r)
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

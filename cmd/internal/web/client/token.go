package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// TokenVariable names the environment variable that holds an entrant's token.
const TokenVariable = "PLANETWARS_TOKEN"

// SignIn takes a token from [TokenVariable], or asks for one at a terminal. It fails unless that
// is the token of an entrant who may still upload.
func (s *Client) SignIn(ctx context.Context, prompts io.Writer) (who Account, err error) {
	if s.token, err = readToken(ctx, prompts); err != nil {
		return who, err
	}
	if who, err = s.account(ctx); err == nil {
		_, err = s.UploadLimit(ctx)
	}
	return who, err
}

// readToken takes no flag, as other users of a machine can see a command's arguments.
func readToken(ctx context.Context, prompts io.Writer) (token string, err error) {
	token = os.Getenv(TokenVariable)
	if input := int(os.Stdin.Fd()); token == "" && term.IsTerminal(input) {
		fmt.Fprint(prompts, "Token: ")
		token, err = readUnseen(ctx, input)
		fmt.Fprintln(prompts)
	}
	token = strings.TrimSpace(token)
	switch {
	case err != nil:
		return "", err
	case token == "":
		return "", fmt.Errorf("set %s to the token that the organiser gave you", TokenVariable)
	case strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return "", errors.New("that is no token: a token is one word, which starts with pw_")
	}
	return token, nil
}

// readUnseen reads a line without echo. The echo returns even if ctx ends first.
func readUnseen(ctx context.Context, terminal int) (string, error) {
	state, err := term.GetState(terminal)
	if err != nil {
		return "", err
	}
	type result struct {
		line []byte
		err  error
	}
	done := make(chan result, 1)
	go func() {
		line, err := term.ReadPassword(terminal)
		done <- result{line, err}
	}()
	select {
	case r := <-done:
		return string(r.line), r.err
	case <-ctx.Done():
		return "", errors.Join(ctx.Err(), term.Restore(terminal, state))
	}
}

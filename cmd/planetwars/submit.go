package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/upload"
	"github.com/planetwars/planetwars/tournament/program"
)

const tokenVariable = "PLANETWARS_TOKEN"

func submitCommand() *cli.Command {
	return &cli.Command{
		Name:      "submit",
		Usage:     "upload a bot to a league's website, and show its build and check",
		ArgsUsage: "URL BOT|--version N",
		Description: `BOT is a folder, an archive or a source file; BOT@REV is that as of a git
revision. Your token comes from $` + tokenVariable + `, or is asked for. The exit
status is 0 if the bot plays and passes the check, 1 if it plays but fails it,
and 2 if it is refused.`,
		Flags:  []cli.Flag{&cli.StringFlag{Name: "version", Usage: "send nothing, and have your earlier version `N` play"}},
		Action: runSubmit,
	}
}

func runSubmit(c *cli.Context) error {
	if c.NArg() != 2 && !c.IsSet("version") || c.NArg() != 1 && c.IsSet("version") {
		return app.UsageError(c, "give the site's address, and then one folder or file, or --version")
	}
	site, err := newSiteClient(c.Args().First())
	if err != nil {
		return err
	}
	maxBytes, err := site.uploadLimit(c.Context)
	if err != nil {
		return err
	}
	if c.IsSet("version") {
		return chooseVersion(c, site)
	}
	name, content, err := readArgument(c, c.Args().Get(1), maxBytes)
	if err != nil {
		return err
	}
	who, err := signIn(c, site)
	if err != nil {
		return err
	}
	sent, err := site.send(c.Context, name, content)
	if err != nil {
		return err
	}
	fmt.Fprintf(c.App.Writer, "Uploaded %s, %s, for %s.\n", text.Line(name), text.Count(len(content), "byte"), text.Line(who.Entrant))
	judged, err := awaitVerdict(c, site, sent)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(c.App.Writer, "\n%s\nYour page: %s\n", text.Line(judged.Summary), site.entrantPage(who.Bot)); err != nil {
		return err
	}
	switch {
	case judged.State == upload.Refused:
		return app.Failed
	case judged.Passed == nil || !*judged.Passed:
		return checkFailed
	}
	return nil
}

// signIn fails unless the token is that of an entrant who may still upload.
func signIn(c *cli.Context, site *siteClient) (who siteAccount, err error) {
	if site.token, err = readToken(c); err != nil {
		return who, err
	}
	if who, err = site.account(c.Context); err == nil {
		_, err = site.uploadLimit(c.Context)
	}
	return who, err
}

func chooseVersion(c *cli.Context, site *siteClient) error {
	flags := &app.FlagReader{Context: c}
	version := flags.Count("version", 0)
	if flags.Err != nil {
		return flags.Err
	}
	who, err := signIn(c, site)
	if err != nil {
		return err
	}
	if err := site.choose(c.Context, version); err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.App.Writer, "Version %d of %s plays.\nYour page: %s\n", version, text.Line(who.Entrant), site.entrantPage(who.Bot))
	return err
}

// readArgument is like readBot, but also takes BOT@REV.
func readArgument(c *cli.Context, arg string, maxBytes int64) (name string, content []byte, err error) {
	commit, path, err := botarg.Locate(c.Context, arg)
	if err != nil {
		return "", nil, fmt.Errorf("bot %q: %w", arg, err)
	}
	if commit == nil {
		return readBot(c.Context, arg, arg, maxBytes)
	}
	scratch, err := os.MkdirTemp("", "planetwars-submit-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(scratch)
	if path, err = commit.Export(c.Context, path, scratch); err != nil {
		return "", nil, fmt.Errorf("bot %q: %w", arg, err)
	}
	fmt.Fprintf(c.App.ErrWriter, "%s is from %s\n", text.Line(arg), text.Line(commit.String()))
	return readBot(c.Context, arg, path, maxBytes)
}

// readBot returns the file to upload, which for a folder is an archive.
func readBot(ctx context.Context, arg, path string, maxBytes int64) (name string, content []byte, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", nil, botarg.WithSuggestion(err)
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", nil, err
	}
	name, buffer := filepath.Base(absolute), &boundedBuffer{limit: maxBytes}
	switch {
	case info.IsDir():
		name += ".tar.gz"
		err = program.Pack(ctx, path, buffer)
	case info.Mode().IsRegular():
		err = copyFile(buffer, path)
	default:
		err = fmt.Errorf("%s is neither a file nor a folder", path)
	}
	if errors.Is(err, errBufferFull) {
		err = fmt.Errorf("%s is larger than the site's limit of %.4g MiB: leave out what the bot does not need", arg, float64(maxBytes)/(1<<20))
	}
	return name, buffer.content.Bytes(), err
}

func copyFile(to io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(to, file)
	return err
}

var errBufferFull = errors.New("the buffer is full")

type boundedBuffer struct {
	content bytes.Buffer
	limit   int64
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if int64(b.content.Len()+len(p)) > b.limit {
		return 0, errBufferFull
	}
	return b.content.Write(p)
}

// readToken takes no flag, as other users of a machine can see a command's arguments.
func readToken(c *cli.Context) (token string, err error) {
	token = os.Getenv(tokenVariable)
	if input := int(os.Stdin.Fd()); token == "" && term.IsTerminal(input) {
		fmt.Fprint(c.App.ErrWriter, "Token: ")
		token, err = readUnseen(c.Context, input)
		fmt.Fprintln(c.App.ErrWriter)
	}
	token = strings.TrimSpace(token)
	switch {
	case err != nil:
		return "", err
	case token == "":
		return "", fmt.Errorf("set %s to the token that the organiser gave you", tokenVariable)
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

package secret

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSecretsAreHidden(t *testing.T) {
	for line, want := range map[string]string{ // A bar separates the arguments.
		"--nats|nats://ann:pw@host:4222|max2":    "--nats|REDACTED|max2",
		"-nats=t0ken@host,other|max2":            "-nats=REDACTED|max2",
		"--creds|ann.creds|--tlskey=a.pem":       "--creds|REDACTED|--tlskey=REDACTED",
		"env OPENAI_API_KEY=sk-1 DEPTH=2 mybot":  "env OPENAI_API_KEY=REDACTED DEPTH=2 mybot",
		`env 'MY_SECRET=a b' mybot`:              `env 'MY_SECRET=REDACTED' mybot`,
		`env "MY_SECRET=a b" mybot`:              `env "MY_SECRET=REDACTED" mybot`,
		`v2=mybot --password "a b" --depth 2`:    "v2=mybot --password REDACTED --depth 2",
		"--run|./bot --auth-token=abc {}":        "--run|./bot --auth-token=REDACTED {}",
		"--run|TOKEN=abc ./bot":                  "--run|TOKEN=REDACTED ./bot",
		"relay https://ann:p@ss@host/x --fast":   "relay https://REDACTED@host/x --fast",
		"relay https://host/play?a=1&apikey=abc": "relay https://host/play?a=1&apikey=REDACTED",
	} {
		if got := strings.Join(Redact(strings.Split(line, "|")), "|"); got != want {
			t.Errorf("%s is recorded as %s, want %s", line, got, want)
		}
	}
}

func TestEveryKindOfSecretIsHiddenWhenItIsTheOnlyOne(t *testing.T) {
	var args []string
	for name := range strings.FieldsSeq("key ApiKey token secret password passwd pass auth creds credentials nats") {
		args = append(args, "--"+name+"=abcdefgh")
	}
	for prefix := range strings.FieldsSeq(keyPrefixes) {
		args = append(args, prefix+"abcdefgh")
	}
	for _, arg := range args {
		if got := Redact([]string{arg})[0]; !strings.HasSuffix(got, hidden) {
			t.Errorf("%s is recorded as %s", arg, got)
		}
	}
}

func TestWhatReproducesARunIsKept(t *testing.T) {
	args := []string{
		"tune", "--seed", "7", "--param", "key_planet=3:0:9", "--param=pass=1:0:2", "monkey=mybot@HEAD", "key=mybot",
		"max2 --dist-factor 20", "env PASSIVE=1 bot --keys 3 --author ann", "--out", "token",
	}
	if diff := cmp.Diff(args, Redact(args)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestABotsSecretsAreHiddenInWhatItSays(t *testing.T) {
	words := []string{"API_KEY=two words", "TOKEN=1", "bot", "--password", "hunter22", "sk-abcdefgh", "--depth", "123456", "A_KEY=abcdef B_KEY=ghijkl"}
	said := strings.NewReplacer(Replacements(words)...).Replace("two words, hunter22, sk-abcdefgh, 123456")
	if want := "REDACTED, REDACTED, REDACTED, 123456"; said != want {
		t.Errorf("got %q, want %q", said, want)
	}
	script := []string{"sh", "-c", "env A_KEY=abcdef B_KEY=ghijkl ./bot"}
	if diff := cmp.Diff([]string{"abcdef", hidden, "ghijkl", hidden}, Replacements(script)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

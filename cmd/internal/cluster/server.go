package cluster

import (
	"strings"

	"github.com/nats-io/nats.go"
)

// A Server says how to reach NATS. Only the URL is required. No error or
// message of this package repeats a credential.
type Server struct {
	URL string // It may be several, separated by commas, and may hold credentials.

	User, Password, Token string
	Credentials, NKey     string // These are the paths of a .creds file and of a seed file.
	Cert, Key, CA         string // These are paths, for TLS.
}

// String returns the URL without its credentials.
func (s Server) String() string {
	var hosts []string
	for address := range strings.SplitSeq(s.URL, ",") {
		scheme, rest, found := strings.Cut(strings.TrimSpace(address), "://")
		if !found {
			scheme, rest = "nats", scheme
		}
		if strings.Contains(s.URL, "@") && !strings.Contains(rest, "@") {
			continue // It may be part of a password with a comma.
		}
		hosts = append(hosts, scheme+"://"+rest[strings.LastIndex(rest, "@")+1:])
	}
	return strings.Join(hosts, ",")
}

func (s Server) authOptions() (options []nats.Option, err error) {
	add := func(setting string, option nats.Option) {
		if setting != "" {
			options = append(options, option)
		}
	}
	add(s.User, nats.UserInfo(s.User, s.Password))
	add(s.Token, nats.Token(s.Token))
	add(s.Credentials, nats.UserCredentials(s.Credentials))
	add(s.Cert+s.Key, nats.ClientCert(s.Cert, s.Key))
	add(s.CA, nats.RootCAs(s.CA))
	if s.NKey != "" {
		option, err := nats.NkeyOptionFromSeed(s.NKey)
		if err != nil {
			return nil, err
		}
		options = append(options, option)
	}
	return options, nil
}

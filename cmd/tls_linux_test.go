package cmd

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// selfSigned returns a certificate for loopback and its key, in PEM. It serves
// as the authority, the server's certificate and the clients'.
func selfSigned(t *testing.T) (cert, key []byte) {
	private := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	cert, certErr := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	key, keyErr := x509.MarshalPKCS8PrivateKey(private)
	if err := errors.Join(certErr, keyErr); err != nil {
		t.Fatal(err)
	}
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})
}

func TestAClusterRunsOverMutualTLS(t *testing.T) {
	t.Parallel()
	cert, key := selfSigned(t)
	pair, err := tls.X509KeyPair(cert, key)
	if err != nil {
		t.Fatal(err)
	}
	authorities := x509.NewCertPool()
	authorities.AppendCertsFromPEM(cert)
	s := newSite(t, server.Options{JetStream: true, TLSTimeout: 30, TLSConfig: &tls.Config{
		Certificates: []tls.Certificate{pair}, ClientCAs: authorities, ClientAuth: tls.RequireAndVerifyClientCert,
	}})
	writeFiles(t, s.dir, map[string]string{"cert.pem": string(cert), "key.pem": string(key)})

	stranger := command(t, s.dir, "planetwars", "worker", "--nats", s.url())
	if said, _ := stranger.CombinedOutput(); stranger.ProcessState.ExitCode() != 2 || !strings.Contains(string(said), "certificate") {
		t.Errorf("without the files: %v: %s", stranger.ProcessState, said)
	}

	s.worker("--tlsca", "cert.pem", "--tlscert", "cert.pem", "--tlskey", "key.pem")
	runner := command(t, s.dir, "planetwars", "tournament", "--nats", s.url(), "--maps", "1", "--turn-time", "0", "--out", "run", "max2", "bully")
	runner.Env = append(runner.Env, "NATS_CA=cert.pem", "NATS_CERT=cert.pem", "NATS_KEY=key.pem")
	if output(t, runner); len(s.games("run")) != 2 {
		t.Errorf("the run has the games %q", s.games("run"))
	}
}

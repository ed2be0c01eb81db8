package cluster

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nkeys"
)

// A signedAccount is one of the kind that hosted servers have. Only that kind
// has tiers, or credentials that expire.
type signedAccount struct {
	keys     nkeys.KeyPair
	settings string // These are for a server that trusts it.
}

func newKeys(t *testing.T, create func() (nkeys.KeyPair, error)) (keys nkeys.KeyPair, public string) {
	t.Helper()
	keys, err := create()
	must(t, err)
	public, err = keys.PublicKey()
	must(t, err)
	return keys, public
}

func sign(t *testing.T, claims jwt.Claims, signer nkeys.KeyPair) string {
	t.Helper()
	token, err := claims.Encode(signer)
	must(t, err)
	return token
}

// newSignedAccount returns an account with some storage in each of the tiers.
func newSignedAccount(t *testing.T, tiers ...string) signedAccount {
	operatorKeys, operator := newKeys(t, nkeys.CreateOperator)
	_, system := newKeys(t, nkeys.CreateAccount)
	keys, account := newKeys(t, nkeys.CreateAccount)
	claims := jwt.NewAccountClaims(account)
	for _, tier := range tiers {
		claims.Limits.JetStreamTieredLimits[tier] = jwt.JetStreamLimits{DiskStorage: 4 << 20, Streams: -1, Consumer: -1, MaxBytesRequired: true}
	}
	settings := fmt.Sprintf("operator: %q\nsystem_account: %q\nresolver: MEMORY\nresolver_preload: {%s: %q, %s: %q}\n",
		sign(t, jwt.NewOperatorClaims(operator), operatorKeys), system,
		system, sign(t, jwt.NewAccountClaims(system), operatorKeys),
		account, sign(t, claims, operatorKeys))
	return signedAccount{keys, settings}
}

// user returns how a new user of the account reaches a node, for a time.
func (a signedAccount) user(t *testing.T, n node, validity time.Duration) Server {
	keys, user := newKeys(t, nkeys.CreateUser)
	seed, err := keys.Seed()
	must(t, err)
	claims := jwt.NewUserClaims(user)
	claims.Expires = time.Now().Add(validity).Unix()
	credentials, err := jwt.FormatUserConfig(sign(t, claims, a.keys), seed)
	must(t, err)
	path := filepath.Join(t.TempDir(), "user.creds")
	must(t, os.WriteFile(path, credentials, 0o600))
	return Server{URL: n.ClientURL(), Credentials: path}
}

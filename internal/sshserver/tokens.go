package sshserver

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/netip"
	"strings"
	"sync"
)

// A tokenRegistry gives a returning guest the protocol.Hello token that they had before, and with it their score,
// team and class group. A guest is known by address and name. Several who share both get a token each.
type tokenRegistry struct {
	secret string // keeps a WebRTC client from computing a guest's token

	mutex   sync.Mutex
	holders map[string]*session // by token
}

func newTokenRegistry() *tokenRegistry {
	return &tokenRegistry{secret: rand.Text(), holders: map[string]*session{}}
}

// acquire returns the first token for ip and name that is free, or whose holder has stopped responding.
func (r *tokenRegistry) acquire(holder *session, ip netip.Addr, name string) (token string, release func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for index := 0; ; index++ {
		digest := sha256.Sum256(fmt.Appendln(nil, r.secret, ip, index, strings.ToLower(name)))
		token = fmt.Sprintf("%x", digest[:12])
		previous := r.holders[token]
		if previous == nil {
			break
		}
		if previous.isUnresponsive() {
			previous.cancel(errReplaced) // or it would reconnect, and take the player back
			break
		}
	}
	r.holders[token] = holder
	return token, func() {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		if r.holders[token] == holder {
			delete(r.holders, token)
		}
	}
}

package rtc

import (
	"context"
	"io"
	"net"
)

// A SharedProtocol is a further protocol on the TCP port. Its clients must send first.
type SharedProtocol struct {
	Prefix string // the first bytes that a client sends; no HTTP request may start with them
	// Serve runs in a goroutine for each connection, and must close it. If refusal is not nil, the client's
	// address is not allowed, and Serve must only say so. Listener.Close waits for Serve to return.
	Serve func(conn net.Conn, refusal error)
}

// A muxListener passes the connections of the SharedProtocol to it, and returns the others from Accept.
type muxListener struct {
	net.Listener
	owner   *Listener
	results chan acceptResult
}

type acceptResult struct {
	conn net.Conn
	err  error
}

func (l *Listener) newMuxListener(tcp quotaListener) net.Listener {
	if l.config.SharedProtocol == nil {
		return tcp
	}
	mux := muxListener{Listener: tcp, owner: l, results: make(chan acceptResult)}
	l.running.Go(func() {
		for l.closing.Err() == nil {
			conn, err := tcp.Accept()
			if err != nil {
				mux.deliver(acceptResult{err: err}) // http.Server backs off before its next Accept
				continue
			}
			l.running.Go(func() { mux.route(conn.(quotaConn)) })
		}
	})
	return mux
}

func (m muxListener) Accept() (net.Conn, error) {
	select {
	case result := <-m.results:
		return result.conn, result.err
	case <-m.owner.closing.Done():
		return nil, net.ErrClosed
	}
}

func (m muxListener) deliver(result acceptResult) (delivered bool) {
	select {
	case m.results <- result:
		return true
	case <-m.owner.closing.Done():
		return false
	}
}

// route has a goroutine of its own, so a client that sends nothing delays no other.
func (m muxListener) route(tcp quotaConn) {
	shared := m.owner.config.SharedProtocol
	conn := &peekedConn{Conn: tcp, tcp: tcp.TCPConn, unread: make([]byte, len(shared.Prefix))}
	ctx, cancel := context.WithTimeout(m.owner.closing, requestTimeout)
	defer cancel()
	stopTimeout := context.AfterFunc(ctx, func() { _ = conn.Close() })
	_, err := io.ReadFull(tcp, conn.unread)
	switch {
	case !stopTimeout() || err != nil:
		_ = conn.Close()
	case string(conn.unread) == shared.Prefix:
		shared.Serve(conn, m.owner.checkAddress(toAddrPort(conn.RemoteAddr()).Addr()))
	case !m.deliver(acceptResult{conn: conn}):
		_ = conn.Close()
	}
}

// A peekedConn returns the bytes that were read to identify its protocol, and then the rest.
type peekedConn struct {
	net.Conn
	tcp    *net.TCPConn
	unread []byte
}

func (c *peekedConn) Read(buffer []byte) (int, error) {
	if len(c.unread) == 0 {
		return c.Conn.Read(buffer)
	}
	n := copy(buffer, c.unread)
	c.unread = c.unread[n:]
	return n, nil
}

// CloseWrite lets http.Server end a response without a reset.
func (c *peekedConn) CloseWrite() error { return c.tcp.CloseWrite() }

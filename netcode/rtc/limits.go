package rtc

import (
	"time"

	"golang.org/x/time/rate"
)

// The maximum sizes of the hello and of reliable messages, in bytes.
const (
	MaxHelloSize         = 512
	MaxClientMessageSize = 4 << 10
	MaxServerMessageSize = 128 << 10
)

// A rateLimit is the rate and size of a token bucket.
type rateLimit struct {
	perSecond rate.Limit
	burst     int
}

func (p rateLimit) newLimiter() *rate.Limiter { return rate.NewLimiter(p.perSecond, p.burst) }

// receiveLimits bound what one end accepts from the other. Datagrams and packets over a limit are dropped. A
// reliable message cannot be dropped, so one over a limit closes the connection.
type receiveLimits struct {
	datagrams         rateLimit // of every kind, counted before any is decrypted
	messages          rateLimit // applied separately to packets and to reliable messages
	messageBytes      uint32
	windowBytes       uint32 // SCTP's receive window
	queueMessageCount int
	queueBytes        int
}

// The rates allow for a game at 128 Hz whose snapshots are fragmented. At 60 Hz, the bursts cover everything
// that can accumulate before the idle timeout.
var (
	limitsFromClient = receiveLimits{
		datagrams: rateLimit{1000, 2000}, messages: rateLimit{240, 1000},
		messageBytes: MaxClientMessageSize, windowBytes: 128 << 10,
		queueMessageCount: 2048, queueBytes: 2 << 20,
	}
	limitsFromServer = receiveLimits{
		datagrams: rateLimit{4000, 8000}, messages: rateLimit{2000, 4000},
		messageBytes: MaxServerMessageSize, windowBytes: 512 << 10,
		queueMessageCount: 8192, queueBytes: 4 << 20,
	}
)

// Limits on a connection.
const (
	maxSendBufferBytes = 1 << 20   // reliable bytes sent and not yet acknowledged
	maxDatagramBytes   = 1500      // bytes
	maxQueuedBytes     = 512 << 10 // bytes of datagrams that pion has yet to read
	maxStreams         = 8         // RTP and RTCP; a conforming peer needs three

	lingerTimeout = 2 * time.Second // Close waits this long for the peer to receive the last messages
)

// tcpSendBufferBytes is small because a blocked write resumes only when much of the buffer is free. With the
// default of megabytes, a slow download would hit the write timeout.
const tcpSendBufferBytes = 128 << 10

// Limits on joining. A full game of 64 may join from one address at one moment.
const (
	maxSignalBytes        = 8 << 10 // bytes of an offer or a reply
	maxHeaderBytes        = 8 << 10 // bytes of an HTTP header
	maxHalfOpen           = 256
	maxHalfOpenPerAddress = 80
	maxProbes             = 16
	maxProbesPerAddress   = 4
	maxTCP                = 1024
	maxTCPPerAddress      = 256
	maxDisallowedTCP      = 32   // from addresses that are not allowed, which only receive a refusal
	maxDrainingTCP        = 64   // rejected, and kept open until the peer has read why
	maxAddresses          = 4096 // tracked by an addressLimiter

	maxJoinDelay = time.Second // a join over the rate limit is delayed by up to this long
)

var (
	joinRateLimit          = rateLimit{50, 128} // for each address
	wrongPasswordRateLimit = rateLimit{0.5, 10} // for each address
	onRefusedRateLimit     = rateLimit{0.2, 3}  // calls of ListenConfig.OnRefused
)

// Join timeouts. With no response, a join fails within five seconds. After the first datagram it gets longer,
// because at 20% loss some handshakes need that.
const (
	noResponseTimeout = 4500 * time.Millisecond
	minUDPTimeout     = 2500 * time.Millisecond // for the first datagram, however long TCP took
	joinTimeout       = 20 * time.Second

	requestTimeout  = 5 * time.Second
	responseTimeout = 30 * time.Second // ListenConfig.Handler may extend it
	drainTimeout    = time.Second      // for the request of a rejected TCP connection
)

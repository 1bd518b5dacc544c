// Package pionpeer creates pion peer connections that are tuned for game traffic. The benchmark's baseline
// shares it with rtc, so that both have the same settings. It imports nothing of this module.
package pionpeer

import (
	"errors"
	"io"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"
)

// IdleTimeout is how long a connection may receive nothing before it fails.
const IdleTimeout = 10 * time.Second

// codec is a private media type, so pion does not interpret the payload.
var codec = webrtc.RTPCodecParameters{
	MimeType: "video/x-netcode", ClockRate: 90000,
	PayloadType: 96,
}

// NewSettings returns the settings that do not depend on the socket.
func NewSettings() webrtc.SettingEngine {
	s := webrtc.SettingEngine{
		LoggerFactory: &logging.DefaultLoggerFactory{Writer: io.Discard, DefaultLogLevel: logging.LogLevelDisabled},
	}
	s.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6})
	s.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	s.SetICEMaxBindingRequests(100) // five a second, for as long as a join may take
	// Each keepalive is two packets, and every peer's share one Wi-Fi channel.
	s.SetICETimeouts(IdleTimeout/2, IdleTimeout/2, IdleTimeout/4)

	// The DTLS server finishes first, so a client that is connected has been accepted.
	_ = s.SetAnsweringDTLSRole(webrtc.DTLSRoleServer) // fails only for a role that does not exist
	s.SetDTLSInsecureSkipHelloVerify(true)            // ICE has already proved the address
	s.SetDTLSRetransmissionInterval(100 * time.Millisecond)

	s.EnableSctpSnap(true) // the offer and the answer carry the SCTP handshake
	// With its default backoff, SCTP stalls for seconds after an outage has ended.
	s.SetSCTPMinCwnd(1 << 20)
	s.SetSCTPRTOMax(250 * time.Millisecond)
	return s
}

// A Peer is one end of a connection, with its track for packets and its reliable channel.
type Peer struct {
	*webrtc.PeerConnection
	Track   *webrtc.TrackLocalStaticRTP
	Channel *webrtc.DataChannel
}

// New returns a peer that is ready for an offer or an answer.
func New(settings webrtc.SettingEngine) (p Peer, err error) {
	var media webrtc.MediaEngine
	err = media.RegisterCodec(codec, webrtc.RTPCodecTypeVideo)
	if err != nil {
		return p, err
	}
	p.Track, err = webrtc.NewTrackLocalStaticRTP(codec.RTPCodecCapability, "p", "p")
	if err != nil {
		return p, err
	}
	p.PeerConnection, err = webrtc.NewAPI(
		webrtc.WithMediaEngine(&media),
		webrtc.WithInterceptorRegistry(&interceptor.Registry{}), // the default interceptors add NACKs and RTCP reports
		webrtc.WithSettingEngine(settings),
	).NewPeerConnection(webrtc.Configuration{})
	if err != nil {
		return p, err
	}
	_, err = p.AddTrack(p.Track)
	if err == nil {
		options := &webrtc.DataChannelInit{Negotiated: new(true), ID: new(uint16(0))}
		p.Channel, err = p.CreateDataChannel("reliable", options)
	}
	if err != nil {
		return p, errors.Join(err, p.Close())
	}
	return p, nil
}

package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/rtp"
	"github.com/pion/webrtc/v4"

	"lagarena/netcode/rtc/pionpeer"
)

// A peerGroup is all connections of one process. They send together, once a tick, as clients on one link tend
// to: a burst costs the receiver less CPU than evenly spaced packets.
type peerGroup struct {
	settings webrtc.SettingEngine
	received atomic.Int64

	mu    sync.Mutex
	peers []pionpeer.Peer
}

func newPeerGroup(size int) *peerGroup {
	c := &peerGroup{settings: pionpeer.NewSettings()}
	c.settings.SetIncludeLoopbackCandidate(true)
	c.settings.SetIPFilter(func(ip net.IP) bool { return ip.Equal(net.IPv4(127, 0, 0, 1)) })
	go c.sendLoop(rtp.Packet{Version: 2, Payload: make([]byte, size)})
	return c
}

func (c *peerGroup) sendLoop(packet rtp.Packet) {
	for range time.Tick(time.Second / 60) {
		packet.SequenceNumber++
		c.mu.Lock()
		for _, peer := range c.peers {
			_ = peer.Track.WriteRTP(&packet) // loss shows in the receiver's count
		}
		c.mu.Unlock()
	}
}

// addPeer creates a peer, and a channel that is closed when its first packet arrives.
func (c *peerGroup) addPeer() (pionpeer.Peer, <-chan struct{}, error) {
	peer, err := pionpeer.New(c.settings)
	if err != nil {
		return peer, nil, err
	}
	receivedFirst := make(chan struct{})
	peer.OnTrack(func(track *webrtc.TrackRemote, _ *webrtc.RTPReceiver) {
		close(receivedFirst)
		for buffer := make([]byte, 1500); ; c.received.Add(1) {
			if _, _, err := track.Read(buffer); err != nil {
				return
			}
		}
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	c.peers = append(c.peers, peer)
	return peer, receivedFirst, nil
}

func (c *peerGroup) dialServer(url string) error {
	peer, receivedFirst, err := c.addPeer()
	if err != nil {
		return err
	}
	offer, err := peer.CreateOffer(nil)
	if err != nil {
		return err
	}
	sdp, err := gatherCandidates(peer, offer)
	if err != nil {
		return err
	}
	response, err := http.Post(url, "application/sdp", strings.NewReader(sdp))
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if err := setRemoteDescription(peer, webrtc.SDPTypeAnswer, response.Body); err != nil {
		return err
	}
	select {
	case <-receivedFirst:
		return nil
	case <-time.After(pionpeer.IdleTimeout):
		return fmt.Errorf("no packet from %s within %v", url, pionpeer.IdleTimeout)
	}
}

func (c *peerGroup) answerOffer(to io.Writer, offer io.Reader) error {
	peer, _, err := c.addPeer()
	if err != nil {
		return err
	}
	if err := setRemoteDescription(peer, webrtc.SDPTypeOffer, offer); err != nil {
		return err
	}
	answer, err := peer.CreateAnswer(nil)
	if err != nil {
		return err
	}
	sdp, err := gatherCandidates(peer, answer)
	if err == nil {
		_, err = io.WriteString(to, sdp)
	}
	return err
}

func setRemoteDescription(peer pionpeer.Peer, kind webrtc.SDPType, from io.Reader) error {
	sdp, err := io.ReadAll(from)
	if err != nil {
		return err
	}
	return peer.SetRemoteDescription(webrtc.SessionDescription{Type: kind, SDP: string(sdp)})
}

// gatherCandidates returns the SDP of description with the peer's ICE candidates.
func gatherCandidates(peer pionpeer.Peer, description webrtc.SessionDescription) (string, error) {
	gathered := webrtc.GatheringCompletePromise(peer.PeerConnection)
	if err := peer.SetLocalDescription(description); err != nil {
		return "", err
	}
	<-gathered
	return peer.LocalDescription().SDP, nil
}

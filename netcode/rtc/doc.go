// Package rtc implements [netcode.Conn] over WebRTC, for any game. It owns signaling, the address and password
// checks, and the rate limits. Of this module it imports only netcode, pionpeer and internal/sanitize.
//
//	client                                      server
//	  | --- TCP: POST the offer and a hello ----> |  address, version, password, Admit
//	  | <--------------- answer, or a refusal --- |
//	  | --- UDP, same port: ICE, then DTLS -----> |  Accept
//	  | <=== unreliable: an RTP track each way ==> |
//	  | <=== reliable: one data channel =========> |
//
// Unreliable packets do not use an unordered data channel: SCTP's congestion control treats jitter as loss,
// and after an outage it delivers stale data for seconds.
//
// ICE candidates in the SDP are never used. The client sends UDP to the remote address of its TCP connection,
// and the server responds to the source of that UDP. So connecting needs no STUN server, works through NAT and
// a client's firewall, and cannot direct either end's traffic at a third party.
package rtc

// Package discovery advertises and finds the servers of any game by DNS-SD, and ranks this machine's addresses.
// It imports nothing of this module.
//
// A browser multicasts a query for its service on every interface, from port 5353. Each server multicasts its
// response, with its addresses on that interface, because a default firewall admits multicast DNS but not a
// unicast response to it. A server also sends announcements when it starts or changes, and a goodbye packet
// when it stops (RFC 6762). The entry of a server that crashes expires.
//
// The messages are built with dnsmessage, because pion/mdns queries from an ephemeral port, which
// makes the response unicast, and sends no goodbye packet.
package discovery

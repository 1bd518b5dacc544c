// Example is a complete second game on package netcode: a server and two clients at 30 Hz, with prediction,
// reconciliation and interpolation. It plays for six seconds on a simulated link, and then over WebRTC.
package main

import (
	"context"
	"fmt"
	"log"
	"net/netip"
	"time"

	"lagarena/netcode"
	"lagarena/netcode/netsim"
	"lagarena/netcode/rtc"
)

func main() {
	play(30, 6*time.Second, connectSimulated, rtc.Now)
	play(30, 6*time.Second, connectWebRTC, rtc.Now)
}

type connector func() (serverEnd, clientEnd netcode.Conn)

func play(rate netcode.TickRate, length time.Duration, connect connector, now func() time.Duration) []*client {
	game := netcode.Game[position, direction]{Rate: rate, Rules: rules{}, Inputs: inputCodec{},
		Snapshots: snapshotCodec{}}
	server, clients := netcode.NewServer(game), []*client{}
	for range 2 {
		serverEnd, clientEnd := connect()
		server.AddClient(serverEnd, trackLength/2)
		clients = append(clients, netcode.NewClient(game, clientEnd))
	}
	for end := now() + length; now() < end; time.Sleep(4 * time.Millisecond) {
		exitOnError(server.Step(now()))
		for i, client := range clients {
			exitOnError(client.Step(now(), readControls(i, now())))
		}
		drawScreens(clients)
	}
	return clients
}

func connectSimulated() (serverEnd, clientEnd netcode.Conn) {
	serverEnd, clientEnd = netsim.NewPipe()
	return serverEnd, netsim.New(clientEnd, netsim.Far, 1)
}

func connectWebRTC() (serverEnd, clientEnd netcode.Conn) {
	accepted := make(chan netcode.Conn, 1)
	accept := func(_ []byte, conn *rtc.Conn) { accepted <- conn }
	listener, err := rtc.Listen(rtc.ListenConfig{IP: netip.MustParseAddr("127.0.0.1"), Accept: accept})
	exitOnError(err)
	clientEnd, err = rtc.Dial(context.Background(), fmt.Sprint("127.0.0.1:", listener.Port()), rtc.DialConfig{})
	exitOnError(err)
	return <-accepted, clientEnd
}

func exitOnError(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

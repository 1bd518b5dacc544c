// Bare is the benchmark's baseline: what it costs to carry the game's packets with no game. It is
// pion as its own examples use it (its UDP mux, and a goroutine reading each track) with the game's
// settings, on loopback only. Of this module it imports only rtc/pionpeer.
package main

import (
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/alecthomas/kong"
	"github.com/pion/webrtc/v4"
)

type commands struct {
	Host   serverCommand  `cmd:"" help:"Take guests until killed, and print the address."`
	Guests clientsCommand `cmd:"" help:"Join a host, and print how many packets a second each guest got."`
}

func main() {
	call := kong.Parse(new(commands))
	call.FatalIfErrorf(call.Run())
}

type serverCommand struct {
	Size int `default:"40" help:"Bytes of payload in each packet."`
}

func (c *serverCommand) Run() error {
	udp, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return err
	}
	tcp, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return err
	}
	server := newPeerGroup(c.Size)
	server.settings.SetICEUDPMux(webrtc.NewICEUDPMux(server.settings.LoggerFactory.NewLogger("mux"), udp))
	fmt.Printf("address=%s\n", tcp.Addr())
	return http.Serve(tcp, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := server.answerOffer(w, r.Body); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
		}
	}))
}

type clientsCommand struct {
	Port  uint16        `arg:"" help:"The host's port on loopback."`
	Count int           `default:"16" help:"How many."`
	Size  int           `default:"10" help:"Bytes of payload in each packet."`
	For   time.Duration `default:"10s" help:"How long to stay once all have joined."`
}

func (c *clientsCommand) Run() error {
	clients := newPeerGroup(c.Size)
	for range c.Count {
		if err := clients.dialServer(fmt.Sprintf("http://127.0.0.1:%d", c.Port)); err != nil {
			return err
		}
	}
	fmt.Println("joined")
	before := clients.received.Load()
	time.Sleep(c.For)
	fmt.Println(float64(clients.received.Load()-before) / float64(c.Count) / c.For.Seconds())
	return nil
}

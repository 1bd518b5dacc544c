package realtime

import (
	"cmp"
	"context"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/netip"
	"sync"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/game/recording"
	"lagarena/netcode"
	"lagarena/netcode/discovery"
	"lagarena/netcode/netsim"
	"lagarena/netcode/rtc"
)

const (
	// maxPortRetries is how many ports after one in use NextPort tries: enough for a class on one machine.
	maxPortRetries = 100
	// addressRefreshInterval is how often the advertised address is looked up again.
	addressRefreshInterval = 3 * time.Second
	// refusalNoticeDuration is how long RecentRefusal reports a refusal.
	refusalNoticeDuration = 15 * time.Second
)

// A ServerConfig configures a Server.
type ServerConfig struct {
	match.ServerConfig
	Name  string // for the list of games
	Bots  int    // or bot.AutoCount
	Level bot.Level

	IP       netip.Addr // zero for every interface
	Port     int
	NextPort bool // if Port is taken, use the next free one
	Password string
	Allow    []netip.Prefix
	WrapUDP  func(rtc.UDPSocket) rtc.UDPSocket

	RecordPath string // a file to create, or empty

	// NewSSHServer, if set, makes the port answer SSH too. log is Log.
	NewSSHServer func(server *Server, log *slog.Logger) SSHServer
	// RefuseSSH, if set, answers SSH connections when NewSSHServer is nil. It is an rtc.SharedProtocol's Serve.
	RefuseSSH func(conn net.Conn, refusal error)
	// OnTick, if set, is called after each tick, with the mutex held.
	OnTick func(server *match.Server, now time.Duration)
}

// A Server steps a match.Server on the real clock, and accepts clients from the network.
type Server struct {
	config     ServerConfig
	listener   *rtc.Listener
	advertiser *discovery.Advertiser
	passwords  passwordStore
	ssh        SSHServer // may be nil
	cancel     context.CancelFunc
	goroutines sync.WaitGroup

	mutex       sync.Mutex
	server      *match.Server
	bots        bot.Pool
	recording   serverRecording
	closed      bool
	address     netip.AddrPort
	refusal     string
	refusalTime time.Duration
}

// Serve opens the port and starts the game.
func Serve(config ServerConfig) (*Server, error) {
	s := &Server{config: config}
	s.passwords.current = config.Password
	s.mutex.Lock() // the listener may call back before the other fields are set
	defer s.mutex.Unlock()
	if err := s.listenAndRecord(); err != nil {
		return nil, err
	}
	s.server = match.NewServer(config.ServerConfig, rtc.Now())
	s.recording.recorder = recording.NewRecorder(s.server, s.recording.archive.Add)
	s.bots = bot.Pool{Server: s.server, Count: config.Bots, Level: config.Level, Seed: rand.Uint64()}
	s.address = s.findAddress()
	s.advertiser = discovery.Advertise(applicationID, s.listing().toInstance())

	var ctx context.Context
	ctx, s.cancel = context.WithCancel(context.Background())
	s.goroutines.Go(func() { runLoop(ctx, s.step) })
	s.goroutines.Go(func() { runLoop(ctx, s.refreshAddress) })
	return s, nil
}

// Dial is the Dialer for a client in this process. It connects through an in-memory pipe.
func (s *Server) Dial(_ context.Context, hello protocol.Hello) (netcode.Conn, error) {
	clientEnd, serverEnd := netsim.NewPipe()
	return clientEnd, s.addClient(serverEnd, hello)
}

func (s *Server) step(now time.Duration) time.Duration {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.bots.Step(now)
	if s.server.Step(now) {
		s.bots.Resize(now)
		s.reportRecordingError()
		s.advertiser.Update(s.listing().toInstance().Text)
		if s.config.OnTick != nil {
			s.config.OnTick(s.server, now)
		}
	}
	return min(s.server.NextDeadline(), s.bots.NextDeadline())
}

func (s *Server) listing() Listing {
	arena := s.server.Arena()
	return Listing{
		Name: s.config.Name, Map: arena.Map.Name, Mode: string(cmp.Or(arena.Rules.Mode, game.FreeForAll)),
		Players: s.server.ReservedSlotCount(), MaxPlayers: s.server.MaxPlayers(),
		Locked: s.IsLocked(), Protocol: protocol.Version,
		Address: netip.AddrPortFrom(s.config.IP, uint16(s.listener.Port())),
	}
}

func (s *Server) findAddress() netip.AddrPort {
	ip := s.config.IP
	if !ip.IsValid() || ip.IsUnspecified() {
		ip = netip.AddrFrom4([4]byte{127, 0, 0, 1})
		if addresses := discovery.ListAddresses(); len(addresses) > 0 {
			ip = addresses[0].IP
		}
	}
	return netip.AddrPortFrom(ip, uint16(s.listener.Port()))
}

// refreshAddress notices a network that is joined after the game has begun.
func (s *Server) refreshAddress(now time.Duration) time.Duration {
	address := s.findAddress()
	s.Do(func(*match.Server) { s.address = address })
	return now + addressRefreshInterval
}

// Do calls f between the server's steps, with the mutex held. f must not block.
func (s *Server) Do(f func(*match.Server)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	f(s.server)
}

// IsRemote reports whether client is connected over the network.
func IsRemote(client *match.ClientConn) bool {
	switch client.Conn().(type) {
	case *rtc.Conn, sshGuestConn:
		return true
	}
	return false
}

// Address is the address at which clients can join.
func (s *Server) Address() (address netip.AddrPort) {
	s.Do(func(*match.Server) { address = s.address })
	return address
}

// Close disconnects every client, and closes the port.
func (s *Server) Close() {
	s.cancel()
	s.goroutines.Wait()
	s.Do(func(server *match.Server) {
		s.closed = true
		server.Close()
	})
	s.advertiser.Close()
	if s.ssh != nil {
		s.ssh.Close()
	}
	s.listener.Close()
	s.recording.close()
}

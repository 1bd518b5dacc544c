package realtime

import (
	"context"
	"net/netip"
	"strconv"

	"lagarena/internal/sanitize"
	"lagarena/netcode/discovery"
)

const (
	maxListingWidth  = 24 // columns of a name, a map or a mode
	maxListingNumber = 9999
)

// A Listing is one line of the list of games. Its text is sanitized.
type Listing struct {
	Name                string // of the hosting player
	Map, Mode           string
	Players, MaxPlayers int
	Locked              bool
	Protocol            int
	Address             netip.AddrPort // see discovery.Instance.Address
	Instance            string         // see discovery.Instance.ID
}

func (l Listing) toInstance() discovery.Instance {
	return discovery.Instance{ID: l.Instance, Address: l.Address, Text: map[string]string{
		"name":     l.Name,
		"map":      l.Map,
		"mode":     l.Mode,
		"players":  strconv.Itoa(l.Players),
		"max":      strconv.Itoa(l.MaxPlayers),
		"locked":   strconv.FormatBool(l.Locked),
		"protocol": strconv.Itoa(l.Protocol),
	}}
}

// parseListing sanitizes and clamps an untrusted TXT record.
func parseListing(instance discovery.Instance) Listing {
	parseText := func(key string) string { return sanitize.Line(instance.Text[key], maxListingWidth) }
	parseNumber := func(key string) int {
		number, _ := strconv.Atoi(instance.Text[key]) // 0 if malformed
		return min(max(number, 0), maxListingNumber)
	}
	return Listing{
		Name: parseText("name"), Map: parseText("map"), Mode: parseText("mode"),
		Players: parseNumber("players"), MaxPlayers: parseNumber("max"),
		Locked: instance.Text["locked"] == "true", Protocol: parseNumber("protocol"),
		Address: instance.Address, Instance: instance.ID,
	}
}

// A Browser keeps a list of the games on every attached network.
type Browser struct{ *discovery.Browser }

// Browse starts querying for games, and returns at once.
func Browse() *Browser { return &Browser{discovery.Browse(applicationID)} }

// Games returns the games that are responding, oldest first.
func (b *Browser) Games() []Listing {
	var listings []Listing
	for _, instance := range b.Instances() {
		listings = append(listings, parseListing(instance))
	}
	return listings
}

func findListing(ctx context.Context, previous Listing) Listing {
	return parseListing(discovery.FindInstance(ctx, applicationID, previous.toInstance()))
}

package cli

import (
	"errors"
	"fmt"
	"net/netip"
	"reflect"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"lagarena/internal/parse"
	"lagarena/netcode/rtc"
)

// newValueMappers replaces kong's parsers of flag values, whose errors describe Go types, with ones
// that accept what people type and whose errors give an example.
func newValueMappers() []kong.Option {
	return []kong.Option{
		newTypeMapper(parse.Duration),
		newTypeMapper(parse.Integer),
		newTypeMapper(parse.Percent), // every float64 flag is a percentage
		newTypeMapper(parseUnsigned),
		newTypeMapper(parseListenAddress),
		newTypeMapper(parseNetwork),
		kong.KindMapper(reflect.String, kong.MapperFunc(decodeString)),
		kong.PostBuild(addSettingsFlags),
	}
}

func newTypeMapper[T any](parseText func(text string) (T, error)) kong.Option {
	decode := func(ctx *kong.DecodeContext, target reflect.Value) error {
		text, err := popText(ctx)
		if err != nil {
			return err
		}
		value, err := parseText(strings.TrimSpace(text))
		target.Set(reflect.ValueOf(value))
		return err
	}
	return kong.TypeMapper(reflect.TypeFor[T](), kong.MapperFunc(decode))
}

// popText takes the next argument, unless it is a flag. Write --password=--x for such a value.
func popText(ctx *kong.DecodeContext) (string, error) {
	token := ctx.Scan.Pop()
	if token.IsEOL() || token.Type == kong.UntypedToken && strings.HasPrefix(token.String(), "--") {
		return "", errors.New("a value must follow it")
	}
	return token.String(), nil
}

func decodeString(ctx *kong.DecodeContext, target reflect.Value) error {
	text, err := popText(ctx)
	target.SetString(text)
	return err
}

func parseUnsigned(text string) (uint64, error) {
	value, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not an unsigned 64-bit integer, such as 42", text)
	}
	return value, nil
}

// parseIP also accepts localhost, and an IPv6 address in brackets.
func parseIP(text string) (netip.Addr, error) {
	if strings.EqualFold(text, "localhost") {
		text = "127.0.0.1"
	}
	ip, err := netip.ParseAddr(strings.Trim(text, "[]"))
	return ip.Unmap(), err
}

func parseListenAddress(text string) (netip.Addr, error) {
	ip, err := parseIP(text)
	if err != nil {
		return ip, fmt.Errorf("%q is not an IP address, such as 192.168.1.20 or localhost; a port goes in --port", text)
	}
	return ip, rtc.CheckZone(ip)
}

// parseNetwork reads a single address as the network that contains only it.
func parseNetwork(text string) (netip.Prefix, error) {
	if ip, err := parseIP(text); err == nil {
		return ip.Prefix(ip.BitLen())
	}
	network, err := netip.ParsePrefix(text)
	if err != nil {
		return network, fmt.Errorf("%q is not an IP address or a network, such as 203.0.113.7 or 203.0.113.0/24", text)
	}
	return network, nil
}

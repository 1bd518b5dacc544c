package rtc

import (
	"errors"
	"net"
	"os"
	"strings"
	"syscall"
	"testing"
)

var addressCases = map[string]string{
	"host":                   "host:9999",
	"my-pc.local:80":         "my-pc.local:80",
	"  192.168.1.20 \n":      "192.168.1.20:9999",
	"[::1]:9999":             "[::1]:9999",
	"169.254.0.7":            "169.254.0.7:9999",
	"[::1]":                  "[::1]:9999",
	"fd00::1:80":             "[fd00::1:80]:9999",
	"fe80::1%Ethernet 2":     "[fe80::1%Ethernet 2]:9999",
	"HTTP://10.0.0.1:09998/": "10.0.0.1:9998",
	"http://[::1]/":          "[::1]:9999",

	"": "", ":9999": "", "host:": "", "host:0": "", "host:65536": "", "host:http": "", "two words": "", "192.168.1": "",
	"10.0.0.256": "", "https://host": "", "host/path": "", "a\x1b[2J": "", "fe80::1%$(id)": "",
}

func TestParseAddressNormalizesUserInput(t *testing.T) {
	for input, expected := range addressCases {
		if got, err := ParseAddress(input); got != expected || errors.Is(err, ErrAddress) != (expected == "") {
			t.Errorf("%q gave %q and %v, expected %q", input, got, err, expected)
		}
	}
}

func TestAddressErrorsGiveTheCauseAndAnExample(t *testing.T) {
	for input, expected := range map[string]string{
		"https://127.0.0.1": `"https://"; leave that out, as in "127.0.0.1"`,
		"fe80::1":           "such as fe80::1%eth0",
		"[fe80::1]:9999":    "is link-local",
	} {
		if _, err := ParseAddress(input); !errors.Is(err, ErrAddress) || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: got %v, expected %q", input, err, expected)
		}
	}
}

func TestOnlyUnknownErrorMentionsFirewall(t *testing.T) {
	for _, c := range []struct {
		address  string
		cause    error
		expected string
	}{
		{"[fe80::1%missing0]:9999", syscall.EINVAL, "an interface that this machine lacks"},
		{"192.0.2.7:9999", syscall.ENETUNREACH, "no route"},
		{"den:9999", &net.DNSError{Name: "den"}, "no machine called den"},
		{"192.0.2.7:9999", os.ErrDeadlineExceeded, "firewall"},
	} {
		p := signalRequest{address: c.address}
		err := p.explainError(c.cause, "linux")
		if !strings.Contains(err.Error(), c.expected) || errors.Is(err, ErrBlocked) != (c.expected == "firewall") {
			t.Errorf("%s with %v: got %q, expected %q", c.address, c.cause, err, c.expected)
		}
	}
}

func FuzzParseAddress(f *testing.F) {
	for input := range addressCases {
		f.Add(input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		once, err := ParseAddress(input)
		if twice, _ := ParseAddress(once); err == nil && once != twice {
			t.Errorf("%q became %q and then %q", input, once, twice)
		}
	})
}

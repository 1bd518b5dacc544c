// Package download serves the web page at a server's address, and the Lag Arena executables that it links to.
// Of this module it imports only netcode/rtc, whose listener applies the address checks.
package download

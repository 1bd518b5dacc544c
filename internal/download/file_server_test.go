package download

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

type downloadFixture struct {
	*fileServer
	path    string
	content []byte
}

func newDownloadFixture(t *testing.T, hasClients bool) *downloadFixture {
	f := &downloadFixture{
		fileServer: newFileServer(func() bool { return hasClients }),
		path:       filepath.Join(t.TempDir(), "binary"),
	}
	f.writeBinary(t, bytes.Repeat([]byte("0123456789"), downloadBytesPerSecond/10))
	return f
}

func (f *downloadFixture) writeBinary(t *testing.T, content []byte) {
	t.Helper()
	f.content = content
	if err := os.WriteFile(f.path, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

func (f *downloadFixture) sendRequest(header http.Header) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, "/binary", nil)
	request.Header = header
	response := httptest.NewRecorder()
	f.serveFile(response, request, f.path)
	return response
}

func TestTruncatedGzipDownloadResumesFromDecodedLength(t *testing.T) {
	f := newDownloadFixture(t, false)
	for _, content := range [][]byte{f.content, f.content[3:]} { // the second replaces a cached file
		f.writeBinary(t, content)
		first := f.sendRequest(http.Header{"Accept-Encoding": {"deflate, gzip;q=0.5"}})
		if first.Header().Get("Content-Encoding") != "gzip" || first.Body.Len() > len(content)/2 {
			t.Fatalf("got %d of %d bytes, with header %v", first.Body.Len(), len(content), first.Header())
		}
		decoder, err := gzip.NewReader(io.LimitReader(first.Body, int64(first.Body.Len()/2)))
		if err != nil {
			t.Fatal(err)
		}
		prefix, _ := io.ReadAll(decoder) // ends in io.ErrUnexpectedEOF
		rest := f.sendRequest(http.Header{
			"Accept-Encoding": {"gzip"},
			"Range":           {fmt.Sprintf("bytes=%d-", len(prefix))},
			"If-Range":        {first.Header().Get("Last-Modified")},
		})
		if len(prefix) == 0 || !bytes.Equal(append(prefix, rest.Body.Bytes()...), content) {
			t.Errorf("%d decoded and %d resumed bytes differ from the file", len(prefix), rest.Body.Len())
		}
	}
}

func TestDownloadIsUncompressedUnlessGzipIsAccepted(t *testing.T) {
	f := newDownloadFixture(t, false)
	for _, accepted := range []string{"", "identity", "br, gzip;q=0"} {
		if got := f.sendRequest(http.Header{"Accept-Encoding": {accepted}}); !bytes.Equal(got.Body.Bytes(), f.content) {
			t.Errorf("Accept-Encoding %q: the body differs from the file", accepted)
		}
	}
}

func TestDownloadsShareOneRateLimitWhileClientsAreConnected(t *testing.T) {
	for hasClients, expected := range map[bool]time.Duration{true: 8 * time.Second, false: 0} {
		synctest.Test(t, func(t *testing.T) {
			f, start := newDownloadFixture(t, hasClients), time.Now()
			var downloads sync.WaitGroup
			for range 8 {
				downloads.Go(func() { f.sendRequest(nil) })
			}
			downloads.Wait()
			if got := time.Since(start).Round(100 * time.Millisecond); got != expected {
				t.Errorf("hasClients %v: 8 downloads took %v, expected %v", hasClients, got, expected)
			}
		})
	}
}

// A slowResponse blocks for writeDuration in each Write, and enforces the write deadline.
type slowResponse struct {
	*httptest.ResponseRecorder
	writeDuration time.Duration
	deadline      time.Time
}

func (r *slowResponse) SetWriteDeadline(deadline time.Time) error {
	r.deadline = deadline
	return nil
}

func (r *slowResponse) Write(data []byte) (int, error) {
	time.Sleep(r.writeDuration)
	if time.Now().After(r.deadline) {
		return 0, os.ErrDeadlineExceeded
	}
	return r.ResponseRecorder.Write(data)
}

func TestOnlyAStalledDownloadTimesOut(t *testing.T) {
	for writeDuration, expectedComplete := range map[time.Duration]bool{2 * time.Minute: true, 6 * time.Minute: false} {
		synctest.Test(t, func(t *testing.T) {
			f := newDownloadFixture(t, true)
			response := &slowResponse{httptest.NewRecorder(), writeDuration, time.Now().Add(30 * time.Second)}
			f.serveFile(response, httptest.NewRequest(http.MethodGet, "/binary", nil), f.path)
			if complete := bytes.Equal(response.Body.Bytes(), f.content); complete != expectedComplete {
				t.Errorf("%v for each chunk: complete is %v, expected %v", writeDuration, complete, expectedComplete)
			}
		})
	}
}

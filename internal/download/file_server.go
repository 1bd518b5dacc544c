package download

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// downloadBytesPerSecond is 12 Mbit/s for all downloads together. On a 20 Mbit/s link, no queue
	// then builds up in front of the snapshots.
	downloadBytesPerSecond = 1_500_000
	downloadChunkBytes     = 8 << 10
	// downloadStallTimeout applies to each chunk, so a download has no overall deadline. It is long
	// because curl --limit-rate reads megabytes at once and then pauses for minutes.
	downloadStallTimeout = 5 * time.Minute
)

// A fileServer sends binaries without delaying the game's traffic.
type fileServer struct {
	hasClients func() bool // the rate limit applies only while this is true
	limiter    *rate.Limiter

	mu        sync.Mutex
	gzipCache map[string]gzipEntry // by path
}

type gzipEntry struct {
	source fs.FileInfo
	data   []byte
}

func newFileServer(hasClients func() bool) *fileServer {
	return &fileServer{
		hasClients: hasClients,
		limiter:    rate.NewLimiter(downloadBytesPerSecond, downloadChunkBytes),
		gzipCache:  map[string]gzipEntry{},
	}
}

// serveFile compresses only a whole file. Clients store the decoded bytes and resume from their
// count, so a Range must refer to the uncompressed file.
func (s *fileServer) serveFile(w http.ResponseWriter, r *http.Request, path string) {
	w = &throttledWriter{ResponseWriter: w, waitForTokens: func(n int) error { return s.waitForTokens(r.Context(), n) }}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Vary", "Accept-Encoding")
	if r.Header.Get("Range") != "" || !acceptsGzip(r) {
		http.ServeFile(w, r, path)
		return
	}
	entry, err := s.compressFile(path)
	if err != nil {
		http.Error(w, "the host could not read the binary; ask it to check the file's permissions",
			http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Encoding", "gzip")
	w.Header().Set("Content-Length", strconv.Itoa(len(entry.data)))
	http.ServeContent(w, r, "", entry.source.ModTime(), bytes.NewReader(entry.data))
}

func (s *fileServer) waitForTokens(ctx context.Context, byteCount int) error {
	if !s.hasClients() {
		return nil
	}
	return s.limiter.WaitN(ctx, byteCount)
}

func acceptsGzip(r *http.Request) bool {
	return slices.ContainsFunc(strings.Split(r.Header.Get("Accept-Encoding"), ","), func(item string) bool {
		coding, parameters, _ := mime.ParseMediaType(item)
		quality, err := strconv.ParseFloat(parameters["q"], 64)
		return coding == "gzip" && (err != nil || quality > 0)
	})
}

// compressFile caches its result until the file changes, so a room of downloads costs one compression.
func (s *fileServer) compressFile(path string) (gzipEntry, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	file, err := os.Open(path)
	if err != nil {
		return gzipEntry{}, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return gzipEntry{}, err
	}
	cached, ok := s.gzipCache[path]
	if ok && cached.source.Size() == info.Size() && cached.source.ModTime().Equal(info.ModTime()) {
		return cached, nil
	}
	var compressed bytes.Buffer
	encoder := gzip.NewWriter(&compressed)
	if _, err := io.Copy(encoder, file); err != nil {
		return gzipEntry{}, err
	}
	_ = encoder.Close() // a bytes.Buffer cannot fail
	s.gzipCache[path] = gzipEntry{info, compressed.Bytes()}
	return s.gzipCache[path], nil
}

// A throttledWriter writes in rate-limited chunks, and renews the write deadline for each.
type throttledWriter struct {
	http.ResponseWriter
	waitForTokens func(byteCount int) error
}

func (w *throttledWriter) Write(data []byte) (written int, err error) {
	controller := http.NewResponseController(w.ResponseWriter)
	for chunk := range slices.Chunk(data, downloadChunkBytes) {
		if err := w.waitForTokens(len(chunk)); err != nil {
			return written, err
		}
		_ = controller.SetWriteDeadline(time.Now().Add(downloadStallTimeout)) // if closed, Write fails too
		n, err := w.ResponseWriter.Write(chunk)
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

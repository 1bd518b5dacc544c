package cli

import "sync"

// A fileCache holds the immutable results of parsing files, so that a sweep reads each once, not once a run.
// It is safe for concurrent use. A nil fileCache stores nothing.
type fileCache struct{ values sync.Map }

// loadCached returns the value stored for key, or else the result of load. Each type T has its own keys.
func loadCached[T any](cache *fileCache, key string, load func() (T, error)) (T, error) {
	if cache == nil {
		return load()
	}
	type typedKey string
	stored, _ := cache.values.LoadOrStore(typedKey(key), sync.OnceValues(load))
	return stored.(func() (T, error))()
}

package cli

import "testing"

func TestFileCacheLoadsOnceForEachKeyAndType(t *testing.T) {
	cache, loadCount := new(fileCache), 0
	loadInt := func() (int, error) {
		loadCount++
		return loadCount, nil
	}
	first, _ := loadCached(cache, "a", loadInt)
	text, _ := loadCached(cache, "a", func() (string, error) { return "text", nil })
	again, _ := loadCached(cache, "a", loadInt)
	other, _ := loadCached(cache, "b", loadInt)
	if first != 1 || text != "text" || again != 1 || other != 2 {
		t.Errorf("got %d, %q, %d, %d; expected 1, text, 1, 2", first, text, again, other)
	}
}

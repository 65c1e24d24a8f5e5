package cache

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func put(t rapid.TB, store *Store, key string, data []byte) {
	t.Helper()
	if err := store.Put(key, data); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyTheSameVersionFindsAnEntry(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	put(t, New(folder, "1", Limit), "key", []byte("value"))
	if data, ok := New(folder, "1", Limit).Get("key"); !ok || string(data) != "value" {
		t.Errorf("got %q, %v", data, ok)
	}
	if other := New(folder, "2", Limit); other.Has("key") {
		t.Error("another version found the entry")
	}
}

func TestADamagedEntryIsNotFound(t *testing.T) {
	t.Parallel()
	store := New(t.TempDir(), "1", Limit)
	rapid.Check(t, func(t *rapid.T) {
		put(t, store, "key", rapid.SliceOfN(rapid.Byte(), 0, 100).Draw(t, "data"))
		content, err := os.ReadFile(store.path("key"))
		if err != nil {
			t.Fatal(err)
		}
		at := rapid.IntRange(0, len(content)-1).Draw(t, "at")
		if rapid.Bool().Draw(t, "cut") {
			content = content[:at]
		} else {
			content[at]++
		}
		if err := os.WriteFile(store.path("key"), content, 0o600); err != nil {
			t.Fatal(err)
		}
		if data, ok := store.Get("key"); ok {
			t.Fatalf("found %v", data)
		}
	})
}

func TestTheStoreStaysWithinItsLimitAndRemovesTheOldestEntries(t *testing.T) {
	t.Parallel()
	const limit = shards * 4 * minEntrySize
	store := New(t.TempDir(), "1", limit)
	data := bytes.Repeat([]byte{1}, minEntrySize)
	put(t, store, "in use", data)
	for i := range 200 {
		key := fmt.Sprint(i)
		put(t, store, key, data)
		if err := os.Chtimes(store.path(key), time.Time{}, time.Unix(int64(i+1), 0)); err != nil {
			t.Fatal(err)
		}
	}
	if store.Put("too large", make([]byte, limit/shards)) == nil {
		t.Error("an entry that is too large was taken")
	}
	if size := Size(store.folder); size > limit || size < limit/2 {
		t.Errorf("the store holds %d bytes, with a limit of %d", size, limit)
	}
	if !store.Has("in use") || !store.Has("199") || store.Has("0") || store.Has("too large") {
		t.Error("the wrong entries were removed")
	}
}

func TestClearRemovesOnlyEntries(t *testing.T) {
	t.Parallel()
	store := New(t.TempDir(), "1", Limit)
	put(t, store, "key", []byte("value"))
	own := filepath.Join(filepath.Dir(store.path("key")), "thesis.txt")
	if err := os.WriteFile(own, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := Clear(store.folder); err != nil || store.Has("key") {
		t.Errorf("the entry is still there: %v", err)
	}
	if _, err := os.Stat(own); err != nil {
		t.Error(err)
	}
}

func TestAFolderThatCannotBeMadeStoresNothing(t *testing.T) {
	t.Parallel()
	obstacle := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(obstacle, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	store := New(obstacle, "1", Limit)
	if err := store.Put("key", []byte("value")); err == nil || store.Has("key") {
		t.Error("the entry was kept")
	}
}

func TestAnUnlimitedStoreTakesAnyEntry(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	if Exists(folder) {
		t.Error("an empty folder holds a store")
	}
	store := Unlimited(folder, "1")
	put(t, store, "key", make([]byte, 2*minEntrySize))
	if !store.Has("key") || !Exists(folder) {
		t.Error("the entry was not kept")
	}
}

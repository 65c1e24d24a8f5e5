// Package cache stores computed results on disk. Several processes may share a store, and may be killed at any
// time: an entry appears whole or not at all, and a damaged one is not found.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"weft/app/files"
)

// Limit is the largest size of the user's store, in bytes.
const Limit = 1_000_000_000

const (
	// shards is the number of subfolders. Each gets an equal part of the limit, so a write
	// has to look at only a few other entries.
	shards = 16
	// minEntrySize is the least size that an entry counts as, which bounds the number of entries.
	minEntrySize = 32 << 10
)

// Store is a folder of entries. When it is full, the least recently used entries are removed.
type Store struct {
	folder, version string
	// limit is in bytes, or is 0 if there is none.
	limit int64
	// untrimmed counts the bytes that have been written to each shard since it was last trimmed, and is 0 before that.
	untrimmed [shards]atomic.Int64
}

// New returns the store in a folder. It finds only what the same version wrote.
func New(folder, version string, limit int64) *Store {
	return &Store{folder: folder, version: version, limit: limit}
}

// Unlimited returns a store from which nothing is ever removed.
func Unlimited(folder, version string) *Store { return New(folder, version, 0) }

// Exists reports whether a folder holds a store.
func Exists(folder string) bool {
	for i := range shards {
		if files.Exists(shardOf(folder, i)) {
			return true
		}
	}
	return false
}

func shardOf(folder string, i int) string { return filepath.Join(folder, fmt.Sprintf("%x", i)) }

// Open returns the user's store, or nil if the running program cannot be distinguished
// from another build of it.
func Open() *Store {
	program, err := os.Executable()
	if err != nil {
		return nil
	}
	info, err := os.Stat(program)
	if err != nil {
		return nil
	}
	return New(Folder(), fmt.Sprintln(program, info.Size(), info.ModTime().UnixNano()), Limit)
}

// Folder returns where the user's store lies.
func Folder() string { return filepath.Join(files.CacheFolder(), "steps") }

func (s *Store) path(key string) string {
	sum := sha256.Sum256([]byte(s.version + "\x00" + key))
	name := hex.EncodeToString(sum[:])
	return filepath.Join(s.folder, name[:1], name)
}

// checksum returns the SHA-256 of an entry's name and content.
func checksum(path string, data []byte) []byte {
	sum := sha256.New()
	sum.Write([]byte(filepath.Base(path)))
	sum.Write(data)
	return sum.Sum(nil)
}

// Has reports whether there is an entry for a key, without checking it.
func (s *Store) Has(key string) bool {
	_, err := os.Stat(s.path(key))
	return err == nil
}

// Get returns the entry for a key, if there is an undamaged one.
func (s *Store) Get(key string) (data []byte, ok bool) {
	path := s.path(key)
	content, err := os.ReadFile(path)
	if err != nil || len(content) < sha256.Size {
		return nil, false
	}
	data = content[sha256.Size:]
	if !bytes.Equal(content[:sha256.Size], checksum(path, data)) {
		return nil, false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // if this fails, the entry is only removed sooner
	return data, true
}

// Put stores data under a key. It fails if they would fill more than half of a shard.
func (s *Store) Put(key string, data []byte) error {
	path := s.path(key)
	if s.limit == 0 {
		return write(path, data)
	}
	room := s.limit / shards
	if int64(len(data)) > room/2 {
		return errors.New("the entry is too large")
	}
	if err := write(path, data); err != nil {
		return err
	}
	// A shard is listed only now and then, so it is trimmed to leave room for what is written meanwhile.
	slack := room / 16
	shard, _ := strconv.ParseUint(filepath.Base(filepath.Dir(path)), 16, 8)
	size := max(int64(len(data)), minEntrySize)
	total := s.untrimmed[shard].Add(size)
	if total == size || total > slack {
		s.untrimmed[shard].Store(1)
		trim(filepath.Dir(path), room-slack)
	}
	return nil
}

// trim removes the least recently used entries of a shard, until the others fit in some bytes.
func trim(shard string, room int64) {
	listed := entries(shard)
	slices.SortFunc(listed, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, entry := range listed {
		room -= max(entry.Size(), minEntrySize)
		if room < 0 {
			os.Remove(filepath.Join(shard, entry.Name()))
		}
	}
}

// write does not sync the file, because the checksum detects an entry that a crash left incomplete.
// Only the user may read it, because results come from the user's data.
func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Split(path))
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(slices.Concat(checksum(path, data), data))
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// entryName matches entries and their temporary files. Nothing else is ever removed.
var entryName = regexp.MustCompile(`^[0-9a-f]{64}\d*$`)

func entries(shard string) (found []fs.FileInfo) {
	listed, _ := os.ReadDir(shard) // a shard that cannot be read is empty
	for _, entry := range listed {
		if info, err := entry.Info(); err == nil && entryName.MatchString(entry.Name()) {
			found = append(found, info)
		}
	}
	return found
}

func eachEntry(folder string, visit func(path string, size int64)) {
	for i := range shards {
		shard := shardOf(folder, i)
		for _, entry := range entries(shard) {
			visit(filepath.Join(shard, entry.Name()), entry.Size())
		}
	}
}

// Size returns the bytes of the entries in a store's folder.
func Size(folder string) (total int64) {
	eachEntry(folder, func(_ string, size int64) { total += size })
	return total
}

// Clear removes the entries in a store's folder, of every version.
func Clear(folder string) (err error) {
	eachEntry(folder, func(path string, _ int64) {
		if removeErr := os.Remove(path); removeErr != nil && !errors.Is(removeErr, fs.ErrNotExist) {
			err = fmt.Errorf("not all stored results could be removed: %w", removeErr)
		}
	})
	return err
}

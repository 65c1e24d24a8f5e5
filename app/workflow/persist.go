package workflow

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"reflect"
	"slices"
	"time"
)

// Persist returns the result of compute, from a store on disk if it is there. It may be called only inside
// a declared step, and the name must be unique within that step. T must be plain data whose fields are all
// exported.
func Persist[T any](r *Run, name string, compute func() (T, error)) (T, error) {
	return persistIn(r.stores, r, name, compute)
}

// PersistInJob is [Persist] for a result that is too quick or too large to be worth a place in the user's own store,
// but that a computer without the data needs from a [JobStore].
func PersistInJob[T any](r *Run, name string, compute func() (T, error)) (T, error) {
	return persistIn(r.jobStores(), r, name, compute)
}

// Persisted returns a step that calls [Persist] on the finished result of another.
func Persisted[T any](name string, step Step[T]) Step[T] {
	return func(r *Run, partial func(T)) (T, error) {
		return Persist(r, name, func() (T, error) { return step(r, partial) })
	}
}

// jobStores returns the run's JobStore, if it has one.
func (r *Run) jobStores() []diskStore {
	return slices.DeleteFunc(slices.Clone(r.stores), func(store diskStore) bool { return !store.isJob })
}

func persistIn[T any](stores []diskStore, r *Run, name string, compute func() (T, error)) (T, error) {
	if len(stores) == 0 {
		return compute()
	}
	mustBePlain(reflect.TypeFor[T](), func(field reflect.StructField) bool { return field.IsExported() })
	for _, store := range stores {
		for _, reads := range store.knownReadSets(r) {
			if value, ok := load[T](store, store.key(r, name, reads)); ok {
				r.record(reads.traceIn(r.config))
				return value, nil
			}
		}
	}
	value, err := compute()
	err = r.recorder.orPostponed(err)
	if err != nil {
		return value, err
	}
	at := slices.IndexFunc(stores, func(store diskStore) bool { return store.isWritable })
	if at < 0 {
		return value, nil
	}
	store := stores[at]
	// The key includes all that the step has read so far, since compute may have used it.
	reads := r.currentTrace().readSet()
	if err := save(store, store.key(r, name, reads), value); err != nil {
		return value, err
	}
	return value, store.addReadSet(r, reads)
}

// storedTest returns a function that reports whether one of some stores has a result with a name.
func (r *Run) storedTest(stores []diskStore) func(name string) bool {
	known := make([][]readSet, len(stores))
	for i, store := range stores {
		known[i] = store.knownReadSets(r)
	}
	return func(name string) bool {
		for i, store := range stores {
			if slices.ContainsFunc(known[i], func(reads readSet) bool { return store.Has(store.key(r, name, reads)) }) {
				return true
			}
		}
		return false
	}
}

// key returns the key of a named result. It contains the step, the step's key, and the run's values of
// everything in the read set.
func (store diskStore) key(r *Run, name string, reads readSet) string {
	key := fmt.Appendf(nil, "%q %q %q", r.stepName, r.stepKey(), name)
	for _, settingKey := range reads.Settings {
		key = fmt.Appendf(key, " %q", settingKey)
		if changed := r.config.changed[settingKey]; changed.setting != nil {
			key = fmt.Appendf(key, "=%q", changed.value)
		}
	}
	if reads.Inputs {
		key = fmt.Appendf(key, " on %s", store.fingerprint())
	}
	return string(key)
}

func (r *Run) readSetsKey() string { return fmt.Sprint("reads of ", r.stepName) }

// knownReadSets returns the read sets that the run's step has had in earlier computations. Only computing a step
// reveals what it reads, so the store lists these, and a result is looked up under each.
func (store diskStore) knownReadSets(r *Run) []readSet {
	known, _ := load[[]readSet](store, r.readSetsKey())
	return known
}

// addReadSet adds a read set to the step's list in the store, and drops the oldest if the list is full. If two
// processes add at once, one set can be lost. The next result that has it adds it again.
func (store diskStore) addReadSet(r *Run, reads readSet) error {
	const maxReadSets = 32
	r.cache.readSetsMu.Lock()
	defer r.cache.readSetsMu.Unlock()
	known := store.knownReadSets(r)
	if slices.ContainsFunc(known, reads.equal) {
		return nil
	}
	known = known[:min(len(known), maxReadSets-1)]
	return save(store, r.readSetsKey(), append([]readSet{reads}, known...))
}

func load[T any](store diskStore, key string) (value T, ok bool) {
	data, ok := store.Get(key)
	return value, ok && gob.NewDecoder(bytes.NewReader(data)).Decode(&value) == nil
}

// save stores a value. Only a JobStore must take it: in the user's own store, a failure costs nothing but time.
func save[T any](store diskStore, key string, value T) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(value); err != nil {
		panic(err) // only a type that is not plain can fail
	}
	if err := store.Put(key, data.Bytes()); err != nil && store.isJob {
		return fmt.Errorf("%w: %w", ErrStoreFailed, err)
	}
	return nil
}

// formatKey formats a step's key in a way that is the same each time the program runs.
func formatKey[K comparable](key K) string {
	keyType := reflect.TypeFor[K]()
	if !keyType.Implements(reflect.TypeFor[fmt.Stringer]()) {
		mustBePlain(keyType, func(field reflect.StructField) bool { return field.Type.Kind() != reflect.Pointer })
	}
	return fmt.Sprintf("%+v", key)
}

// mustBePlain panics if t contains, at any depth, a function, a channel, an interface or a field that is not
// allowed. The store would lose or corrupt those without an error.
func mustBePlain(t reflect.Type, allowed func(reflect.StructField) bool) {
	if t == reflect.TypeFor[time.Time]() { // It encodes itself.
		return
	}
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			if !allowed(field) {
				panic(fmt.Sprintf("the field %s of %s cannot be stored", field.Name, t))
			}
			mustBePlain(field.Type, allowed)
		}
	case reflect.Array, reflect.Slice, reflect.Pointer, reflect.Map:
		mustBePlain(t.Elem(), allowed)
	case reflect.Func, reflect.Chan, reflect.Interface:
		panic(fmt.Sprintf("a %s cannot be stored", t))
	default:
	}
}

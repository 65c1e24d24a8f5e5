package workflow

// Variations caches the steps that [Vary] computes. It is separate from the run's own cache, so that those
// results do not evict the ones that are in use.
type Variations struct{ cache *Cache }

// NewVariations returns an empty Variations.
func NewVariations() Variations { return Variations{cache: new(Cache)} }

// Vary calls compute with a run in which some settings have other values. It returns the result, and which
// of those settings compute read. The calling step depends on everything else that compute read.
func Vary[T any](
	v Variations, r *Run, values map[Setting]Value, compute func(*Run) (T, error),
) (result T, used map[Setting]bool, err error) {
	config := r.config
	for setting, value := range values {
		config, err = config.Set(setting, string(value))
		if err != nil {
			return result, nil, err
		}
	}
	varied := v.cache.newRun(r.ctx, config)
	varied.stores = r.stores
	varied.inStoredItem = r.inStoredItem
	result, err = compute(varied)
	err = varied.recorder.orPostponed(err)

	reads := varied.currentTrace()
	used = map[Setting]bool{}
	for setting := range values {
		used[setting] = reads.has(setting)
		delete(reads.settings, setting.Info().Key)
	}
	r.record(reads)
	return result, used, err
}

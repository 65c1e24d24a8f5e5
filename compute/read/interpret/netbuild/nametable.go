package netbuild

import "hash/maphash"

// nameTable is a map from names to nodes that can look up many at once. In a large
// network each look-up waits for memory three times, and with Go's map those waits
// come one after another. It is a hash table with linear probing.
type nameTable struct {
	seed  maphash.Seed
	slots []nameSlot // a power of two, of which under half are used
	used  int
}

type nameSlot struct {
	name        string
	hash        uint32
	nodePlusOne int32 // 0 in a free slot
}

func newNameTable() nameTable {
	return nameTable{seed: maphash.MakeSeed(), slots: make([]nameSlot, 64)}
}

func (t *nameTable) hash(name string) uint32 { return uint32(maphash.String(t.seed, name)) }

// probe returns the first slot, from where a hash belongs, that is free or fits.
func (t *nameTable) probe(hash uint32, fits func(*nameSlot) bool) *nameSlot {
	for at := int(hash); ; at++ {
		slot := &t.slots[at&(len(t.slots)-1)]
		if slot.nodePlusOne == 0 || slot.hash == hash && fits(slot) {
			return slot
		}
	}
}

func (t *nameTable) find(name string) (node int32, known bool) {
	slot := t.probe(t.hash(name), func(s *nameSlot) bool { return s.name == name })
	return slot.nodePlusOne - 1, slot.nodePlusOne != 0
}

// add enters a name that is new.
func (t *nameTable) add(name string, node int32) {
	t.used++
	if 2*t.used >= len(t.slots) {
		old := t.slots
		t.slots = make([]nameSlot, 2*len(old))
		for _, slot := range old {
			if slot.nodePlusOne != 0 {
				t.insert(slot)
			}
		}
	}
	t.insert(nameSlot{name: name, hash: t.hash(name), nodePlusOne: node + 1})
}

func (t *nameTable) insert(slot nameSlot) {
	*t.probe(slot.hash, func(*nameSlot) bool { return false }) = slot
}

// findAll sets each element to the node of its name, or to UnknownNode. Each stage is a
// short loop over several names, so that their waits for memory overlap.
func (t *nameTable) findAll(nodes []int32, name func(i int) string) {
	const batchSize = 256
	var queries, found [batchSize]nameSlot
	for first := 0; first < len(nodes); first += batchSize {
		n := min(batchSize, len(nodes)-first)
		for k := range n {
			text := name(first + k)
			queries[k] = nameSlot{name: text, hash: t.hash(text)}
		}
		for k := range n {
			found[k] = t.slots[int(queries[k].hash)&(len(t.slots)-1)]
		}
		for k := range n {
			if found[k].hash != queries[k].hash {
				found[k] = *t.probe(queries[k].hash, func(*nameSlot) bool { return true })
			}
		}
		for k := range n {
			if found[k].name != queries[k].name {
				found[k].nodePlusOne = 0
			}
			nodes[first+k] = found[k].nodePlusOne - 1
		}
	}
}

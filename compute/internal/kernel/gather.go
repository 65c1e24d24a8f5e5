package kernel

// Selection says which entry of a table goes to each step of each vector of a Float32Block.
type Selection struct {
	steps, panel int
	places       []int32 // laid out as the values of a Float32Block
}

// NewSelection returns a selection of entry 0 throughout.
func (p *PairKernel) NewSelection(steps int) *Selection {
	return &Selection{steps: steps, panel: p.panel, places: make([]int32, Block*steps)}
}

// Set chooses an entry for each step of vector i.
func (s *Selection) Set(i int, entries []int32) {
	lane := i % s.panel
	places := s.places[(i-lane)*s.steps+lane:]
	for t, entry := range entries {
		places[t*s.panel] = entry
	}
}

// resize gives the block a number of steps, and keeps its memory if that is unchanged.
func (f *Float32Block) resize(steps int) {
	if f.steps != steps {
		*f = Float32Block{steps: steps, values: make([]float32, Block*steps)}
	}
}

// Gather fills the block with the selected entries of a table, in O(Block × steps).
func (f *Float32Block) Gather(table []float32, s *Selection) {
	f.resize(s.steps)
	values := f.values[:len(s.places)]
	for i, place := range s.places {
		values[i] = table[place]
	}
}

// Square fills the block with the squares of another's values, in O(Block × steps).
func (f *Float32Block) Square(other *Float32Block) {
	f.resize(other.steps)
	values := f.values[:len(other.values)]
	for i, value := range other.values {
		values[i] = value * value
	}
}

// Unpack copies vector i of a block, in O(steps).
func (p *PairKernel) Unpack(vector []float32, f *Float32Block, i int) {
	values := f.from(i, p.panel)
	for t := range vector {
		vector[t] = values[t*p.panel]
	}
}

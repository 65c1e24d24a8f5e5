package nifti

import (
	"io"
	"slices"

	"weft/compute/task"
)

// ReadAhead unpacks the voxels on another processor while they are used, until stop is called.
func (r *Reader) ReadAhead() (stop func()) {
	const buffers, size = 8, 1 << 20
	ahead := &readAhead{filled: make(chan []byte, buffers), free: make(chan []byte, buffers)}
	for range buffers {
		ahead.free <- nil
	}
	stopped := make(chan struct{})
	go ahead.fill(r.voxels, size, stopped)
	r.voxels = ahead
	return func() {
		close(stopped)
		for range ahead.filled { //nolint:revive // It is closed when the goroutine ends.
		}
	}
}

// readAhead passes buffers to and from a goroutine that fills them.
type readAhead struct {
	filled, free chan []byte
	buffer, rest []byte // the one that is being read, and what is left of it
	err          error  // set before filled is closed
}

func (a *readAhead) fill(from io.Reader, size int, stopped <-chan struct{}) {
	defer close(a.filled)
	defer task.Recover(&a.err)
	for a.err == nil {
		select {
		case <-stopped:
			a.err = io.ErrClosedPipe
		case buffer := <-a.free:
			buffer = slices.Grow(buffer[:0], size)
			for len(buffer) < size && a.err == nil {
				var n int
				n, a.err = from.Read(buffer[len(buffer):size])
				buffer = buffer[:len(buffer)+n]
			}
			a.filled <- buffer
		}
	}
}

func (a *readAhead) Read(p []byte) (int, error) {
	for len(a.rest) == 0 {
		next, ok := <-a.filled
		if !ok {
			return 0, a.err
		}
		if a.buffer != nil {
			a.free <- a.buffer
		}
		a.buffer, a.rest = next, next
	}
	n := copy(p, a.rest)
	a.rest = a.rest[n:]
	return n, nil
}

package edf

import (
	"context"
	"encoding/binary"
	"errors"
	"math"

	"weft/compute/read/decode/array"
	"weft/compute/task"
	"weft/internal/memory"
)

// Recording is the content of a file.
type Recording struct {
	Format      string // "EDF" or "BDF"
	Signals     []Signal
	Annotations []Annotation
}

// Signal is one channel.
type Signal struct {
	Label, Unit string
	Rate        float64 // samples a second
	// Values are in the physical unit. They are NaN while the recording was interrupted.
	Values []float64
}

// Decode reads a whole file. A sample's value is
//
//	physical minimum + (stored − digital minimum) × physical range / digital range.
//
// It takes time and memory in proportion to the number of samples.
func Decode(ctx context.Context, data []byte, limits array.Limits) (Recording, error) {
	h, err := decodeHeader(data)
	if err != nil {
		return Recording{}, err
	}
	records, err := h.splitRecords(data)
	if err != nil {
		return Recording{}, err
	}
	if len(records) == 0 || h.duration == 0 {
		return Recording{}, errors.New("the EDF or BDF file holds no samples; open the file that holds the signals")
	}
	budget := array.NewBudget(limits)
	starts, annotations, err := h.timeline(records, budget)
	if err != nil {
		return Recording{}, err
	}

	recording := Recording{Format: "EDF", Annotations: annotations}
	if h.sampleSize == 3 {
		recording.Format = "BDF"
	}
	var channels []signalHeader
	for _, signal := range h.signals {
		if !signal.isAnnotations() {
			channels = append(channels, signal)
		}
	}
	if err := memory.CheckRoom(8 * len(data) / h.sampleSize); err != nil {
		return Recording{}, err
	}
	recording.Signals, err = task.Map(ctx, len(channels), func(_ context.Context, i int) (Signal, error) {
		return h.signal(channels[i], records, starts, budget)
	})
	return recording, err
}

// signal gathers one channel's samples from the records, which begin at the given seconds.
func (h header) signal(s signalHeader, records [][]byte, starts []float64, budget *array.Budget) (Signal, error) {
	rate := float64(s.samples) / h.duration
	sampleAt := func(seconds float64) int { return int(max(-1, min(math.Round(seconds*rate), math.MaxInt32))) }
	values, err := array.Make[float64](budget, sampleAt(starts[len(starts)-1])+s.samples)
	if err != nil {
		return Signal{}, err
	}
	gain := 1.0
	if s.digitalMax != s.digitalMin {
		gain = (s.physicalMax - s.physicalMin) / (s.digitalMax - s.digitalMin)
	}

	end := 0
	for i, record := range records {
		start := sampleAt(starts[i])
		if start < end || start+s.samples > len(values) {
			return Signal{}, damaged("its records overlap in time, or are out of order")
		}
		for gap := end; gap < start; gap++ {
			values[gap] = math.NaN()
		}
		end = start + s.samples
		samples := values[start:end]
		h.convert(samples, record[s.offset:])
		for k, stored := range samples {
			// The conversion prevents a fused multiply-add, so all processors agree.
			samples[k] = s.physicalMin + float64((stored-s.digitalMin)*gain)
		}
	}
	return Signal{Label: s.label, Unit: s.unit, Rate: rate, Values: values}, nil
}

// convert fills values with the little-endian signed integers at the start of data.
func (h header) convert(values []float64, data []byte) {
	if h.sampleSize == 2 {
		array.Element{Kind: array.Int16, Order: binary.LittleEndian}.Convert(values, data)
		return
	}
	for i := range values {
		b := data[3*i : 3*i+3]
		values[i] = float64(int32(b[0]) | int32(b[1])<<8 | int32(int8(b[2]))<<16)
	}
}

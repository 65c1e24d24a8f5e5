package library

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// Fingerprint stands for a list of inputs: it changes with their content, their
// names and their order, but not with the folder that they lie in.
func Fingerprint(inputs []*Input) string {
	sum := sha256.New()
	for _, in := range inputs {
		fmt.Fprintf(sum, "%q %q %q %d %v %v\n", in.ID, in.Title, in.digest, in.Origin, in.TR, in.Found)
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// digestOf returns the SHA-256 of a file. One that cannot be read twice, or is
// too large to be read at all, gets a text that matches no other.
func digestOf(path string, info fs.FileInfo) string {
	const tooLarge = 2 << 30
	if !info.Mode().IsRegular() || info.Size() > tooLarge {
		return rand.Text()
	}
	file, err := os.Open(path)
	if err != nil {
		return rand.Text()
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return rand.Text()
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

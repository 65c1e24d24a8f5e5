// Package inflate unpacks DEFLATE streams (RFC 1951), alone and within zlib (RFC 1950) and gzip (RFC 1952).
//
// Unpacking is most of the time that a compressed scan takes to read. The Go libraries take their input a byte
// at a time, so as never to read beyond a stream. This package reads ahead and takes a word at a time, which
// makes it about twice as fast on measurements. It accepts the same streams as compress/flate.
package inflate

package container

import (
	"archive/tar"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/klauspost/compress/zip"
)

// EachTarMember calls visit for each regular file of s, a tar archive, that is not hidden. It reads the
// archive once, in constant memory. KONECT and SuiteSparse offer their networks in such archives.
func EachTarMember(ctx context.Context, s Source, visit func(Member)) error {
	members := tar.NewReader(s)
	open := func() (io.ReadCloser, error) { return io.NopCloser(members), nil }
	declared := newBudget()
	for count := 1; ; count++ {
		header, err := members.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, ErrTooLarge):
			return err
		case err != nil && !errors.Is(err, tar.ErrInsecurePath): // Nothing is written to those paths.
			return damaged("tar")
		}
		if err := cmp.Or(checkMemberCount(count), declared.spend(header.Size)); err != nil {
			return err
		}
		member := Member{Name: memberName(header.Name), Archive: "tar", Bytes: header.Size, parent: s, open: open}
		if header.Typeflag != tar.TypeReg || isJunk(member.Name) {
			continue
		}
		if err := visitMember(ctx, member, visit); err != nil {
			return err
		}
	}
}

var errNotTar = errors.New("the file is not a tar archive")

// TarAsZip writes the members of r, a tar archive that may be compressed, to w as a zip without compression, from
// which they can be read in any order. It fails as soon as proceed refuses a member.
func TarAsZip(ctx context.Context, w io.Writer, r io.Reader, proceed func(Member) bool) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	archive := zip.NewWriter(w)
	err := unpackTar(ctx, NewSource(r), func(m Member) {
		if !proceed(m) {
			cancel(nil)
			return
		}
		err := m.Unpack(ctx, func(content Source) error {
			member, err := archive.CreateHeader(&zip.FileHeader{Name: m.Name, Method: zip.Store})
			if err == nil {
				_, err = io.Copy(member, content)
			}
			return err
		})
		if err != nil {
			cancel(err)
		}
	})
	return cmp.Or(context.Cause(ctx), err, archive.Close())
}

// unpackTar is like EachTarMember, for an archive that may be compressed.
func unpackTar(ctx context.Context, s Source, visit func(Member)) error {
	const headerBytes = 512
	head, err := s.Peek(ctx, headerBytes)
	within := func(inner Source) error { return unpackTar(ctx, inner, visit) }
	switch {
	case err != nil:
		return err
	case IsGzip(head):
		return Gunzip(ctx, s, within)
	case IsBzip2(head):
		return Bunzip2(ctx, s, within)
	case IsTar(head):
		return EachTarMember(ctx, s, visit)
	}
	return errNotTar
}

package container

import (
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"weft/compute/read/internal/limit"
	"weft/compute/read/internal/naming"
	"weft/internal/notation"
)

// Member is a file in a zip or tar archive.
type Member struct {
	Name    string // its path, with forward slashes
	Archive string // "zip" or "tar"
	Bytes   int64  // as the archive declares

	parent Source
	open   func() (io.ReadCloser, error)
}

// Unpack calls consume with the bytes of the member, as [Gunzip] does. It may be called once, while
// the member is being visited. An error concerns this member only.
func (m Member) Unpack(ctx context.Context, consume func(Source) error) error {
	stream, err := m.open()
	if err != nil {
		return err
	}
	defer stream.Close()
	return m.parent.unpack(ctx, stream, m.Archive, consume)
}

// visitMember calls visit, and returns an error if the rest of the archive must not be read.
func visitMember(ctx context.Context, m Member, visit func(Member)) error {
	visit(m)
	if err := ctx.Err(); err != nil {
		return err
	}
	if m.parent.budget.left < 0 {
		return ErrTooLarge
	}
	return nil
}

func checkMemberCount(count int) error {
	if count > limit.Members {
		return fmt.Errorf("the archive holds more than the limit of %s; unpack it and open the ones that you need",
			notation.Count(limit.Members, "file"))
	}
	return nil
}

// memberName writes a stored path with forward slashes.
func memberName(stored string) string {
	return naming.Legible(strings.TrimPrefix(strings.ReplaceAll(stored, `\`, "/"), "./"))
}

// isJunk reports whether a member is a folder, or a file that a system or an editor keeps for itself.
func isJunk(name string) bool {
	if name == "" || strings.HasSuffix(name, "/") {
		return true
	}
	return naming.Among("thumbsdb desktopini", naming.Keyword(path.Base(name))) ||
		slices.ContainsFunc(strings.Split(name, "/"), IsHidden)
}

// IsHidden reports whether an element of a path names a hidden file or folder.
func IsHidden(element string) bool {
	dotFile := strings.HasPrefix(element, ".") && strings.Trim(element, ".") != ""
	return dotFile || element == "__MACOSX" || strings.HasPrefix(element, "~$")
}

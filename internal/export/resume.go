package export

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"terrainview/internal/document"
	"terrainview/internal/setting"
	"terrainview/terrain/format"
)

// A job that streams puts each tile in place at once, with a part of the manifest whose name has the
// job's key. A later run with the same key keeps each tile whose files are still as that part says.

// streams reports whether the job places its tiles one by one, and not all together.
func (j *Job) streams() bool { return j.isLarge() && !j.holdsWhole }

// key stands for all that the bytes of the job's tiles depend on, the program included.
func (j *Job) key() (string, error) {
	recipe, err := j.doc.Encode(document.Folder(j.request.Output))
	if err != nil {
		return "", err
	}
	request := j.request
	request.Shard = Shard{}
	sum := sha256.New()
	fmt.Fprintf(sum, "%q %q %q %d %d", programDigest(), recipe, j.recipe.Digests(), j.recipe.Whole(), j.spanSource)
	sum.Write(setting.Of(&request).AppendDigest(nil))
	sum.Write(setting.Of(&j.recipe).AppendDigest(nil))
	// The digest of a large file covers only some of it.
	for _, path := range j.recipe.Files() {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(sum, info.Size(), info.ModTime().UnixNano())
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:12]), nil
}

// programDigest stands for this very build of the program. If that cannot be read, it is like no other.
func programDigest() string {
	path, _ := os.Executable()
	file, err := os.Open(path)
	if err != nil {
		return rand.Text()
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return rand.Text()
	}
	return string(sum.Sum(nil))
}

// tilePart is in the name of the part of the manifest that lists one tile.
func (r *run) tilePart(tile int) string { return fmt.Sprintf(".%s-%d", r.key, tile) }

// findEarlier notes the parts of the manifest that earlier runs have left.
func (r *run) findEarlier() (err error) {
	r.key, err = r.Job.key()
	folder, prefix := folderOf(r.manifestPath()), filepath.Base(r.manifestPath())
	entries, _ := os.ReadDir(folder) // an engine's may not be there yet
	r.earlier = map[string][]string{}
	for _, entry := range entries {
		if suffix, isOurs := strings.CutPrefix(entry.Name(), prefix); isOurs {
			label := strings.TrimSuffix(suffix, filepath.Ext(suffix))
			r.earlier[label] = append(r.earlier[label], folder+entry.Name())
		}
	}
	return err
}

// keeps reports whether an earlier run has finished a tile, and if so counts it as done.
func (r *run) keeps(tile int) bool {
	for _, part := range r.earlier[r.tilePart(tile)] {
		if empty, ok := r.isFinished(tile, readManifest(part)); ok {
			r.empty = append(r.empty, empty...)
			r.done += len(r.productsOf(tile))
			r.kept++
			return true
		}
	}
	return false
}

// isFinished reports whether a tile's files are all as a manifest says, and names those that it was too empty for.
func (j *Job) isFinished(tile int, m manifest) (empty []string, ok bool) {
	isIntact := func(path string) bool {
		written, isListed := m[filepath.Base(path)]
		return isListed && written.isOf(path)
	}
	for _, p := range j.productsOf(tile) {
		path := j.path(p, tile)
		_, isListed := m[filepath.Base(path)]
		isLeftOut := m != nil && !isListed && !exists(path)
		switch {
		case isLeftOut && p.isEmpty != nil:
			empty = append(empty, filepath.Base(path))
		case isLeftOut && p.isNeeded != nil:
		case !isIntact(path), p.sidecar != nil && !isIntact(format.SidecarName(path)):
			return nil, false
		}
	}
	return empty, true
}

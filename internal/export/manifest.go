package export

import (
	"crypto/rand"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"terrainview/terrain/format"
)

// An export of many files keeps a hidden manifest beside them, so that the next can remove those that it outdates.
//
// Shards cannot share a file, so each batch of files comes with a part of the manifest. Whichever run finds
// the last part of every shard joins them. That needs no lock: it removes only files that no shard writes,
// and two at once write the same manifest.

// A manifest gives the fingerprint of each file that was written, by its name in the folder.
type manifest map[string]fingerprint

// A fingerprint tells whether a file is still as it was written.
type fingerprint struct {
	Size     int64  `json:"size"`
	Checksum string `json:"checksum"`
}

// A fingerprinter takes the fingerprint of what is written to it.
type fingerprinter struct {
	sum  format.Checksum
	size int64
}

func newFingerprinter() *fingerprinter { return &fingerprinter{sum: format.NewChecksum()} }

func (f *fingerprinter) Write(data []byte) (int, error) {
	f.size += int64(len(data))
	return f.sum.Write(data)
}

func (f *fingerprinter) fingerprint() fingerprint { return fingerprint{f.size, f.sum.String()} }

// isOf reports whether path is an ordinary, writable file with this fingerprint.
func (f fingerprint) isOf(path string) bool {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || isReadOnly(info) || info.Size() != f.Size {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	found := newFingerprinter()
	_, err = io.Copy(found, file)
	return err == nil && found.fingerprint() == f
}

// noting returns a write that also enters the file in m.
func (m manifest) noting(name string, write func(io.Writer) error) func(io.Writer) error {
	return func(file io.Writer) error {
		written := newFingerprinter()
		err := write(io.MultiWriter(file, written))
		m[name] = written.fingerprint()
		return err
	}
}

func (m manifest) write(to io.Writer) error {
	return json.MarshalWrite(to, m, json.Deterministic(true), jsontext.Multiline(true), jsontext.AllowInvalidUTF8(true))
}

// maxManifestBytes is far above what the most tiles take.
const maxManifestBytes = 256 << 20

// readManifest returns what the file at path says of files beside it. A damaged one says nothing.
func readManifest(path string) manifest {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxManifestBytes {
		return nil
	}
	text, _ := os.ReadFile(path) // another shard may have removed it by now
	return parseManifest(text)
}

func parseManifest(text []byte) (m manifest) {
	if json.Unmarshal(text, &m) != nil {
		return nil
	}
	maps.DeleteFunc(m, func(name string, _ fingerprint) bool {
		return !filepath.IsLocal(name) || filepath.Base(name) != name
	})
	return m
}

// manifestPath returns where the job's manifest lies, or "" if the names of its files never vary.
func (j *Job) manifestPath() string {
	switch {
	case j.request.For != NoEngine:
		return folderOf(j.products[0].stem) + ".terrainview.json"
	case j.tiling.n > 1:
		// Many exports may share a folder, and a name of the output's own could be too long.
		sum := format.NewChecksum()
		fmt.Fprint(sum, filepath.Base(j.request.Output))
		return fmt.Sprintf("%s.terrainview.%s.json", folderOf(j.request.Output), sum)
	}
	return ""
}

// lastPart is in the name of the last part of a shard's manifest, and of no other.
func lastPart(s Shard) string { return fmt.Sprintf(".%d-of-%d", max(s.Index, 1), max(s.Count, 1)) }

// addManifestPart adds the list of the batch's files to the batch.
func (r *run) addManifestPart(label string) error {
	written, path := r.files.written, r.manifestPath()
	if path == "" {
		return nil
	}
	r.files.written = nil
	defer func() { r.files.written = manifest{} }()
	return r.files.add(path+label+"."+rand.Text(), written.write)
}

// manifestParts returns the paths of the parts, oldest first, or none unless every shard has finished.
func (j *Job) manifestParts() (paths []string) {
	folder, prefix := folderOf(j.manifestPath()), filepath.Base(j.manifestPath())
	entries, _ := os.ReadDir(folder)
	var parts []fs.FileInfo
	finished := map[string]bool{}
	for _, entry := range entries {
		suffix, isOurs := strings.CutPrefix(entry.Name(), prefix)
		if !isOurs || !strings.HasPrefix(suffix, ".") {
			continue
		}
		if info, err := entry.Info(); err == nil {
			parts = append(parts, info)
			finished[strings.TrimSuffix(suffix, filepath.Ext(suffix))] = true
		}
	}
	count := max(j.request.Shard.Count, 1)
	for index := 1; index <= count; index++ {
		if !finished[lastPart(Shard{index, count})] {
			return nil
		}
	}
	slices.SortFunc(parts, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, part := range parts {
		paths = append(paths, folder+part.Name())
	}
	return paths
}

// tidy joins the manifest's parts and removes the outdated files, once every shard has finished. It returns
// the names of all the shards' files if so. The export is complete whatever fails here, and the next will try again.
func (j *Job) tidy() (current nameSet) {
	path := j.manifestPath()
	if path == "" {
		return nil
	}
	parts := j.manifestParts()
	if parts == nil {
		return nil
	}
	// The parts are read first. If another run has removed one, it is in the manifest by then.
	added := manifest{}
	for _, part := range parts {
		maps.Copy(added, readManifest(part))
	}
	old, all := readManifest(path), manifest{}
	maps.Copy(all, old)
	maps.Copy(all, added)
	current = nameSet{}
	for _, file := range j.filesOf(Shard{}) {
		current.add(filepath.Base(file))
	}
	j.removeOutdated(all, current)
	if maps.Equal(all, old) || WriteFile(path, all.write) == nil {
		for _, part := range parts {
			os.Remove(part)
		}
	}
	return current
}

// removeOutdated removes the files that are neither current nor changed, and takes those not current off the manifest.
func (j *Job) removeOutdated(m manifest, current nameSet) {
	folder, inputs := folderOf(j.manifestPath()), j.inputs()
	// In this order a sidecar comes after its file.
	for _, name := range slices.Sorted(maps.Keys(m)) {
		if current.has(name) {
			continue
		}
		path := folder + name
		described := strings.TrimSuffix(path, filepath.Ext(path))
		isNeeded := format.SidecarName(described) == path && exists(described)
		if info, err := os.Lstat(path); err == nil && !isNeeded && !inputs.has(info) && m[name].isOf(path) {
			os.Remove(path)
		}
		delete(m, name)
	}
}

// A nameSet holds files' names. It ignores case, as many file systems do.
type nameSet map[string]bool

func (s nameSet) add(name string) { s[strings.ToLower(name)] = true }

func (s nameSet) has(name string) bool { return s[strings.ToLower(name)] }

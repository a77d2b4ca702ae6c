package export

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"terrainview/internal/memory"
	"terrainview/terrain"
	"terrainview/terrain/format"
	"terrainview/terrain/world"
)

// maxFiles is the most files that take their places together. Each holds a file descriptor until then.
const maxFiles = 512

// Run builds the world and writes the files. Its notes, if any, are for the user to read: the numbers to type
// into an engine, for instance. After an error or a cancel the old files are as they were, unless the job streams
// or has over 512 files, when some whole tiles may be new. A job that streams then goes on from those.
func (j *Job) Run(ctx context.Context, progress world.Progress) (notes string, err error) {
	r := &run{Job: j, progress: progress, tiles: j.tiling.share(j.request.Shard)}
	r.files.newFolder = j.missingFolder()
	defer r.files.discard()
	defer func() {
		if err != nil && ctx.Err() != nil {
			err = ctx.Err()
		}
	}()
	// An empty draft finds a folder that cannot be written before the work, not after it.
	if err := r.files.add(j.Files()[0], func(io.Writer) error { return nil }); err != nil {
		return "", err
	}
	r.files.discard()
	if j.manifestPath() != "" {
		r.files.written = manifest{}
	}

	if err := r.prepare(ctx); err != nil {
		return "", err
	}
	if err := r.writeTiles(ctx); err != nil {
		return "", err
	}
	notes = j.notes(r.span)
	if r.kept > 0 {
		notes += fmt.Sprintf("An earlier run had finished %d of the %d tiles.\n", r.kept, len(r.tiles))
	}
	if len(r.empty) > 0 {
		notes += fmt.Sprintf("These tiles are outside the map, and have no file: %s.\n", listSome(r.empty))
	}
	current := j.tidy()
	return notes + j.leftovers(current), nil
}

// A run is one call of [Job.Run].
type run struct {
	*Job
	progress world.Progress
	files    batch
	tiles    []int
	surveys  world.Surveys
	// land is what was last built, for the region built.
	land  *land
	built world.Region
	// lineMargin is how many samples around a tile its rivers and roads need.
	lineMargin int
	span       terrain.Range
	spare      terrain.Heightmap
	// In a job that streams, earlier holds the paths of the manifest's parts by
	// their labels, and kept counts the tiles that those show to be finished.
	key     string
	earlier map[string][]string
	kept    int
	// empty names the tiles that have no file.
	empty []string
	// done and total count the products of all tiles.
	done, total int
	// doing is what progress is told.
	doing string
}

// prepare builds the whole map, if the job holds that, and settles what the tiles share.
func (r *run) prepare(ctx context.Context) (err error) {
	if r.traits.has(unbuilt) {
		return nil
	}
	if r.streams() {
		err = r.findEarlier()
	} else if r.holdsWhole {
		err = r.build(ctx, world.Region{}, r.progress)
	}
	if err != nil {
		return err
	}
	if err := r.measureLines(ctx); err != nil {
		return err
	}
	r.span, err = r.findSpan(ctx)
	if err != nil || !r.holdsWhole {
		return err
	}
	return r.checkSpan("the map", r.built)
}

func (r *run) writeTiles(ctx context.Context) error {
	for _, tile := range r.tiles {
		r.total += len(r.productsOf(tile))
	}
	for i, tile := range r.tiles {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.doing = "write"
		if !r.holdsWhole {
			r.doing = fmt.Sprintf("tile %d of %d", i+1, len(r.tiles))
		}
		r.report(0)
		if r.keeps(tile) {
			continue
		}
		if err := r.writeTile(ctx, tile); err != nil {
			return err
		}
		var err error
		if r.streams() {
			err = r.commit(ctx, r.tilePart(tile))
		} else if r.files.destinations() >= maxFiles && i+1 < len(r.tiles) {
			err = r.commit(ctx, "")
		}
		if err != nil {
			return err
		}
	}
	return r.commit(ctx, lastPart(r.request.Shard))
}

// piece returns a tile, which it builds unless the last part has it.
func (r *run) piece(ctx context.Context, tile int) (*piece, error) {
	p := &piece{
		doc: &r.doc, region: r.tiling.region(tile), tiling: r.tiling, tile: tile,
		span: r.span, lineMargin: r.lineMargin,
	}
	if r.traits.has(unbuilt) {
		return p, nil
	}
	if !r.built.Contains(p.region) {
		if err := r.build(ctx, r.partFrom(tile), nil); err != nil {
			return nil, err
		}
	}
	p.land, p.world = r.land, r.land.World
	memory.MakeRoom(r.writingBytes())
	if r.traits.has(cut) && r.products[0].raster == "" {
		p.cut(&r.spare)
	}
	if r.request.Range == nil && r.traits.has(ranged) {
		p.span = p.heights.Range()
	}
	if r.holdsWhole {
		return p, nil
	}
	return p, r.checkSpan(r.path(r.products[0], tile), p.region)
}

func (r *run) writeTile(ctx context.Context, tile int) error {
	p, err := r.piece(ctx, tile)
	if err != nil {
		return err
	}
	for _, product := range r.productsOf(tile) {
		if err := r.writeProduct(ctx, product, p); err != nil {
			return err
		}
		r.done++
	}
	r.report(0)
	return nil
}

func (r *run) writeProduct(ctx context.Context, product product, p *piece) error {
	path := r.path(product, p.tile)
	expected := max(product.sampleBytes*p.region.Cols*p.region.Rows, 1)
	report := func(bytes int) { r.report(min(float64(bytes)/float64(expected), 1)) }
	write := func(file io.Writer) error {
		return product.write(ctx, &meter{ctx: ctx, to: file, report: report}, p, r.request)
	}
	for _, outdated := range format.OutdatedBy(path) {
		r.files.remove(outdated)
	}
	switch {
	case product.isNeeded != nil && !product.isNeeded(p) && !exists(path):
		return nil
	case product.isEmpty != nil && r.tiling.n > 1 && product.isEmpty(p):
		r.empty = append(r.empty, filepath.Base(path))
		r.files.remove(path)
		return nil
	case product.has(given):
		defer delete(r.files.written, filepath.Base(path))
	case product.sidecar != nil:
		return r.files.addWithSidecar(path, write, product.sidecar(p))
	}
	return r.files.add(path, write)
}

// commit puts the files so far in their places, with a part of the manifest that has label in its name.
func (r *run) commit(ctx context.Context, label string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := r.addManifestPart(label); err != nil {
		return err
	}
	return r.files.commit()
}

// report takes the share of the present file that is written.
func (r *run) report(share float64) {
	if r.progress != nil {
		r.progress(r.doing, (float64(r.done)+share)/float64(r.total))
	}
}

// A meter counts the bytes that are written, and fails once its context is cancelled.
type meter struct {
	ctx    context.Context
	to     io.Writer
	report func(bytes int)
	bytes  int
}

func (m *meter) Write(data []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.to.Write(data)
	m.bytes += n
	m.report(m.bytes)
	return n, err
}

package document

import (
	"context"
	"fmt"
	"slices"
	"time"

	"terrainview/render/view"
	"terrainview/terrain/dungeon"
	"terrainview/terrain/world"
)

// A Subject is what a document makes: a [Land], an [Endless] or a [Dungeon].
type Subject interface {
	// Load reads the files that it is made from, unless it has them.
	Load(context.Context) error
	// Validate reports the first reason why it cannot be made.
	Validate() error
	// CheckDrawable reports why it is too large to draw with maxSide samples a side, if it is.
	CheckDrawable(maxSide int) error
	// UsesLand reports whether it is made from the land's settings, rather than the dungeon's.
	UsesLand() bool
	// Around returns the Region to ask for with a camera at x and z metres.
	// It is zero for a subject that is made whole.
	Around(x, z float64) world.Region
	// Build makes it for display, and reuses what it can of the builder's last.
	Build(context.Context, *world.Builder, world.Request, world.Progress) (*Result, error)
}

// Subject chooses what the document makes. It shares the document's steps and masks.
func (d Document) Subject() Subject {
	isDungeon := d.Dungeon.Kind != dungeon.None
	switch {
	case d.View.Endless:
		recipe, leftOut := d.Land.Endless()
		if isDungeon {
			leftOut = append(leftOut, "dungeon")
		}
		return Endless{recipe, leftOut}
	case isDungeon:
		return Dungeon{d.Dungeon, d.Land.Seed}
	}
	return Land{d.Land}
}

// MakesSame reports whether two documents have the same subject, made from the same data.
func (d Document) MakesSame(other Document) bool {
	sameKind := d.View.Endless == other.View.Endless
	d.View = other.View
	return sameKind && d.Equal(other) && slices.Equal(d.Land.Digests(), other.Land.Digests())
}

// A Result is a subject that has been made. It has either a World or a Dungeon.
type Result struct {
	Subject Subject
	World   *world.World
	Dungeon *dungeon.Dungeon
	// Masks names the rasters that were asked for. The World also has those that its materials need.
	Masks []string
	// Timings has all that ran, rather than coming from a cache.
	Timings []world.Timing
}

// Release lets the builder reuse the result's grids, after which it must not be read.
func (r *Result) Release() { r.World.Release() }

func worldResult(s Subject, asked world.Request, w *world.World, err error) (*Result, error) {
	if err != nil {
		return nil, err
	}
	return &Result{Subject: s, World: w, Masks: asked.Rasters, Timings: w.Timings}, nil
}

// Land is a map with edges.
type Land struct{ world.Recipe }

// CheckDrawable implements Subject.
func (l Land) CheckDrawable(maxSide int) error {
	if l.Side() > maxSide {
		return fmt.Errorf("resolution must be from 2 to %d to be drawn, not %d", maxSide, l.Side())
	}
	return nil
}

// UsesLand implements Subject.
func (Land) UsesLand() bool { return true }

// Around implements Subject.
func (Land) Around(_, _ float64) world.Region { return world.Region{} }

// Build implements Subject. The world has what is asked for, what the steps write, and what its Ground needs.
func (l Land) Build(ctx context.Context, b *world.Builder, r world.Request, progress world.Progress) (*Result, error) {
	r.Channels |= l.Channels()
	w, err := b.Build(ctx, l.Recipe, l.WithGround(r), progress)
	return worldResult(l, r, w, err)
}

// Endless is land that is made around the camera, wherever that goes.
type Endless struct {
	world.Recipe
	// LeftOut names what the document has that needs a map with edges.
	LeftOut []string
}

// Validate implements Subject.
func (e Endless) Validate() error { return e.Check(world.Request{Region: e.Around(0, 0)}) }

// CheckDrawable implements Subject. What is kept around the camera always fits.
func (Endless) CheckDrawable(int) error { return nil }

// UsesLand implements Subject.
func (Endless) UsesLand() bool { return true }

// MapAt returns the ordinary map around a pose's target.
func (e Endless) MapAt(pose view.Pose) world.Recipe {
	width, depth := e.FramedExtent()
	return e.Recentred(pose.Target[0]*width, pose.Target[1]*depth)
}

// Build implements Subject. The world has what that of a Land has, unless that needs edges.
func (e Endless) Build(ctx context.Context, b *world.Builder, r world.Request, _ world.Progress) (*Result, error) {
	r.Channels |= e.Channels()
	w, err := b.Stream(ctx, e.Recipe, e.WithGround(r))
	return worldResult(e, r, w, err)
}

// A Dungeon is rooms or caves.
type Dungeon struct {
	DungeonSettings
	Seed int64
}

// Load implements Subject.
func (Dungeon) Load(context.Context) error { return nil }

// Validate implements Subject.
func (d Dungeon) Validate() error {
	cols, rows := d.Tiles[0], d.Tiles[1]
	if min(cols, rows) < dungeon.MinSide || max(cols, rows) > dungeon.MaxSide {
		return fmt.Errorf("dungeon-tiles (or tiles) must be from %d to %d a side, not %dx%d",
			dungeon.MinSide, dungeon.MaxSide, cols, rows)
	}
	return d.Check(cols, rows)
}

// CheckDrawable implements Subject.
func (d Dungeon) CheckDrawable(int) error {
	if cells := d.Tiles[0] * d.Tiles[1]; cells > dungeon.MaxMeshCells {
		return fmt.Errorf("dungeon-tiles (or tiles) must make at most %d cells for a dungeon to be drawn, not %d",
			dungeon.MaxMeshCells, cells)
	}
	return nil
}

// UsesLand implements Subject.
func (Dungeon) UsesLand() bool { return false }

// Around implements Subject.
func (Dungeon) Around(_, _ float64) world.Region { return world.Region{} }

// Generate makes the dungeon.
func (d Dungeon) Generate(ctx context.Context) (*dungeon.Dungeon, error) {
	if err := d.Validate(); err != nil {
		return nil, err
	}
	return dungeon.Generate(ctx, d.Params, d.Tiles[0], d.Tiles[1], d.Seed)
}

// Build implements Subject.
func (d Dungeon) Build(ctx context.Context, b *world.Builder, _ world.Request, _ world.Progress) (*Result, error) {
	b.Forget()
	start := time.Now()
	made, err := d.Generate(ctx)
	if err != nil {
		return nil, err
	}
	return &Result{Subject: d, Dungeon: made, Timings: []world.Timing{{Name: "dungeon", Took: time.Since(start)}}}, nil
}

// Package step holds the kinds of step that a recipe stacks up. Package world runs them.
//
// A kind is one type in one file, which implements [Op] and is listed in kinds.go. Its
// settings are its tagged fields, from which come its keys, flags, controls and checks.
package step

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"terrainview/internal/setting"
	"terrainview/terrain"
)

// A Step is an Op in a stack.
type Step struct {
	Name  string `key:"name" help:"What to call the step, in place of its kind."`
	Muted bool   `key:"muted" help:"Leaves the step out, and keeps its settings."`
	Scope
	Op Op
	// Comments are those that a recipe's file has on the step.
	Comments setting.Comments
}

// A Scope limits something to a part of the map.
type Scope struct {
	Where  string `key:"where" label:"Only in" refers:"mask" help:"The mask within which it acts."`
	Except string `key:"except" label:"Not in" refers:"mask" help:"The mask within which it does not act."`
}

// An Op is what a step does. It is a pointer to a struct of settings, which Run does not change.
type Op interface {
	Kind() Kind
	// Ports may depend on the settings. An Op that writes nothing is left out.
	Ports() Ports
	// Run is given the channels that it reads and no others, and sets those that it writes.
	// If it writes heights, land.Map is its own to change. All else must be replaced, not changed.
	Run(ctx context.Context, site Site, land *Land) error
}

// unique gives an Op with no settings a size, and so an address of its own, by which its step is known.
type unique byte

// Ports say what an Op needs and what it gives.
type Ports struct {
	Reads, Writes Channels
	// Reach is how many samples around a sample it reads, or WholeMap.
	Reach int
	// NeedsEdges says that it makes no sense on land without end, even if its reach is bounded.
	NeedsEdges bool
	// BringsMap says that Run sets land.Map to a grid of its own, which nobody may change.
	BringsMap bool
	// MovesSeaBed says that what it does to the sea outside an import's data stays. Any other Op's is taken back.
	MovesSeaBed bool
	// Recalls says that the Op, which is a [Follower]'s, is given what the Follower itself wrote, as land.Carved.
	Recalls bool
	// Overrules says that what it lays on the heights goes over what other steps do, even later ones.
	Overrules bool
	// Scratch is about how many bytes Run needs for each sample, beyond what it reads and writes.
	// 0 stands for two grids if the Reach is WholeMap, and otherwise for none.
	Scratch int
}

// WholeMap is the Reach of an Op that cannot make one part of a map alone.
const WholeMap = -1

// A Site is the part of a map that an Op runs on.
type Site struct {
	terrain.Frame
	// MapHeight is the recipe's height in metres. The frame's is the same, but for an import's.
	MapHeight float32
	// IsImport says that the map starts from an elevation file.
	IsImport bool
	// HasRealSea says that the map is an import with its own sea, and not one at a level that the recipe sets.
	HasRealSea bool
	// HasOutside says that an import has samples with no data, whose sea bed stays as it is through most steps.
	HasOutside bool
	// SeaLevel is in metres, and for a [Bounder]. A running Op has NaN here, and reads the SeaChannel.
	SeaLevel float32
	// ErosionGrid is the samples along that grid's longer side, or 0 if whole-map work runs on the map's own.
	ErosionGrid int
	// IsSurvey says that the Op runs on the erosion grid, for the sake of a finer map.
	IsSurvey bool
	// Unread are those of the Op's channels that nothing will read, which it may leave out.
	Unread Channels
	// Input returns what the Op reads, with its masks, on a part of the same map at any number of samples, but with
	// no Carved. Its heights are the Op's to change. It is nil except for the refined Op of a [Surveyor].
	Input func(ctx context.Context, cols, rows int, part terrain.Region) (*Land, error)
	// Progress is told how much is done, from 0 to 1. It may be nil.
	Progress func(done float64)
}

// A Surveyor is an Op that needs the whole map, but not in all its detail. For a map that is finer
// than the erosion grid, it runs on that grid with site.IsSurvey, and leaves what it finds in land.Survey.
type Surveyor interface {
	// Refined returns the Op that then runs on the map itself or any part of it, or nil if none can.
	// That is given the same channels, and land.Survey, which it must not change. Its Ports give its own
	// Reach and Scratch. Unless they say NeedsEdges, it also runs on land without end, with no Survey.
	// It need not write the [SurveyedLists].
	Refined() Op
}

// Refined returns the Op with a bounded reach that stands in for one that needs the whole map, or nil.
func Refined(op Op) Op {
	if surveyor, ok := op.(Surveyor); ok && op.Ports().Reach == WholeMap {
		return surveyor.Refined()
	}
	return nil
}

// A Checker is an Op that can refuse a site before any work is done.
type Checker interface {
	Check(Site) error
}

// A Bounder is an Op that can tell the range of its heights without making them, which bounds that of a vast map.
type Bounder interface {
	// Bounds returns a range that holds all that it can make of heights within r.
	Bounds(site Site, r terrain.Range) (terrain.Range, error)
}

// A Loader is an Op that needs files in memory.
type Loader interface {
	// Files lists those whose change would change the result.
	Files() []string
	// Load reads them, or reads them again.
	Load(context.Context) error
	// Loaded reports whether what is in memory suits the settings. The digest changes with its content.
	Loaded() (digest string, ok bool)
}

// A Resolver is an Op with automatic settings that follow from the site.
type Resolver interface {
	// Resolve gives them the values that they work out to, for showing.
	Resolve(Site)
}

// A Suiter is an Op whose defaults would not suit every map.
type Suiter interface {
	// Suit changes the settings of an Op that is about to be added to a map, given its range of heights.
	Suit(site Site, heights terrain.Range)
}

// A Follower is an Op that writes both heights and something that lies on them.
type Follower interface {
	// Follow returns an Op that lays that on other heights, and leaves those as they are.
	Follow() Op
}

// A Holder is an Op whose shape a later erosion must keep.
type Holder interface {
	// Hold returns an Op that adds that shape to the HoldChannel, or nil if there is none.
	Hold() Op
}

// Fields returns the step's own settings, and then its Op's.
func (s *Step) Fields() setting.Fields { return slices.Concat(setting.Of(s), setting.Of(s.Op)) }

// Active reports whether the step does anything.
func (s *Step) Active() bool { return !s.Muted && s.Op.Ports().Writes != 0 }

// Shapes reports whether the step is Active, and writes heights.
func (s *Step) Shapes() bool { return !s.Muted && s.Op.Ports().Writes.Has(HeightChannel) }

// IsLayer reports whether the step is a noise that blends into the land.
func (s Step) IsLayer() bool {
	n, isNoise := s.Op.(*Noise)
	return isNoise && n.IsLayer()
}

// NormalizesAll reports whether the step is a [Normalize] with no mask.
func (s Step) NormalizesAll() bool {
	_, normalizes := s.Op.(*Normalize)
	return normalizes && s.Scope == Scope{}
}

// Title returns the step's name, or else its kind's.
func (s *Step) Title() string {
	if s.Name != "" {
		return s.Name
	}
	return s.Op.Kind().Title
}

// Equal reports whether two steps would be saved alike.
func (s Step) Equal(other Step) bool {
	return s.Op.Kind() == other.Op.Kind() && s.Fields().Equal(other.Fields()) && maps.Equal(s.Comments, other.Comments)
}

// Clone returns a copy that can be edited without changing s.
func (s Step) Clone() Step {
	op := reflect.New(reflect.TypeOf(s.Op).Elem()).Interface().(Op)
	Assign(op, s.Op)
	s.Op = op
	s.Comments = s.Comments.Clone()
	return s
}

// Assign gives one Op the settings and the loaded files of another of the same type.
func Assign(to, from any) {
	reflect.ValueOf(to).Elem().Set(reflect.ValueOf(from).Elem())
	setting.Of(to).Detach()
}

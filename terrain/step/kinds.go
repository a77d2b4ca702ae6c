package step

import (
	"reflect"
	"slices"

	"terrainview/internal/setting"
)

// kinds lists every kind of step, in the order that they usually run in.
var kinds = []Op{
	new(Noise),
	new(Import),
	new(Island),
	new(Cliffs),
	new(Curve),
	new(Terraces),
	new(Ridge),
	new(Valley),
	new(Stamp),
	new(Erosion),
	new(Coast),
	new(Dunes),
	new(Smooth),
	new(Normalize),
	new(Plateau),
	new(Lake),
	new(Sculpt),
	new(Rivers),
	new(Road),
	new(Biomes),
	new(Trees),
	new(Spawns),
	new(Regions),
}

// A Kind describes a type of Op to people.
type Kind struct {
	// Name is what a recipe calls it, and Title what the window does.
	Name, Title string
	// Summary is one sentence on what it does.
	Summary string
	// Drawn says that it has a place on the map, so that it needs a table of its own and has no shorthand.
	Drawn bool
	// Detailed says that what it makes does not show on a coarse map.
	Detailed bool
}

// Kinds returns all the kinds, in their usual order.
func Kinds() []Kind {
	all := make([]Kind, len(kinds))
	for i, op := range kinds {
		all[i] = op.Kind()
	}
	return all
}

// Names returns the names of all the kinds, in their usual order.
func Names() []string {
	names := make([]string, len(kinds))
	for i, op := range kinds {
		names[i] = op.Kind().Name
	}
	return names
}

// Rank returns the kind's place in the usual order.
func (k Kind) Rank() int { return slices.Index(Names(), k.Name) }

// New returns an Op of the named kind, with its default settings.
func New(name string) (Op, error) {
	i := slices.Index(Names(), name)
	if i < 0 {
		return nil, setting.Unknown("kind", name, Names())
	}
	return defaultOf(reflect.TypeOf(kinds[i])), nil
}

// Default returns an Op of the type T, such as *[Erosion], with its default settings.
func Default[T Op]() T { return defaultOf(reflect.TypeFor[T]()).(T) }

func defaultOf(pointer reflect.Type) Op {
	op := reflect.New(pointer.Elem()).Interface().(Op)
	setting.Of(op).Reset()
	return op
}

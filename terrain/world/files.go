package world

import (
	"context"
	"iter"
	"slices"

	"terrainview/internal/setting"
	"terrainview/terrain/step"
)

// Loaders yields the steps, masks and textures that need files, other than muted steps.
func (r Recipe) Loaders() iter.Seq[step.Loader] {
	return func(yield func(step.Loader) bool) {
		for _, s := range r.Steps {
			if loader, ok := s.Op.(step.Loader); ok && !s.Muted && !yield(loader) {
				return
			}
		}
		for i := range r.Masks {
			if !yield(&r.Masks[i]) {
				return
			}
		}
		for i := range r.Materials {
			if !yield(&r.Materials[i].Texture) {
				return
			}
		}
	}
}

// Load reads the files that the Loaders need and do not yet hold.
// Call it again after changing which files those are, or how they are read.
func (r Recipe) Load(ctx context.Context) error {
	for loader := range r.Loaders() {
		if _, loaded := loader.Loaded(); loaded {
			continue
		}
		if err := loader.Load(ctx); err != nil {
			return r.ErrorIn(loader, err)
		}
	}
	return nil
}

// Loaded reports whether Load has nothing to do.
func (r Recipe) Loaded() bool {
	for loader := range r.Loaders() {
		if _, loaded := loader.Loaded(); !loaded {
			return false
		}
	}
	return true
}

// Digests returns one for each of the Loaders. They differ between two recipes that hold different content.
func (r Recipe) Digests() (digests []string) {
	for loader := range r.Loaders() {
		digest, _ := loader.Loaded()
		digests = append(digests, digest)
	}
	return digests
}

// Files lists the files that the land is made from.
func (r Recipe) Files() (paths []string) {
	for loader := range r.Loaders() {
		paths = append(paths, loader.Files()...)
	}
	return paths
}

// Paths returns the address of each name of a file in the recipe, muted steps included.
func (r Recipe) Paths() []*string {
	return slices.Collect(r.Names(setting.File))
}

// Source returns the loaded import that the stack starts with, which gives the map its size, or nil.
func (r Recipe) Source() *step.Import {
	if source, ok := r.first().(*step.Import); ok && source.Data() != nil {
		return source
	}
	return nil
}

// ReplaceImport gives a stack that starts with an import noise in its place. If the import had displaced
// a noise, that is brought back and the import is muted.
func (r *Recipe) ReplaceImport() {
	i := slices.IndexFunc(r.Steps, func(s step.Step) bool {
		_, imports := s.Op.(*step.Import)
		return s.Shapes() || imports && !s.Muted
	})
	if i < 0 || r.Steps[i].Op.Kind() != new(step.Import).Kind() {
		return
	}
	r.Steps = slices.Clone(r.Steps)
	displaced := slices.IndexFunc(r.Steps[:i], func(s step.Step) bool {
		_, isNoise := s.Op.(*step.Noise)
		return isNoise && !s.IsLayer()
	})
	if displaced < 0 {
		r.Steps[i] = step.Step{Op: step.BaseNoise()}
	} else {
		r.Steps[displaced].Muted = false
		r.Steps[i].Muted = true
	}
}

// GuessesSpacing reports whether neither the Source nor the recipe says how far apart its samples are.
func (r Recipe) GuessesSpacing() bool {
	source := r.Source()
	return source != nil && source.Data().Map.SpacingX == 0 && r.TileSize == nil
}

// SourceOverrides reports whether the Source leaves the map's setting with this key nothing to do.
func (r Recipe) SourceOverrides(key string) bool {
	source := r.Source()
	if source == nil {
		return false
	}
	switch key {
	case "tiles":
		return true
	case "tile-size":
		return source.Data().Map.SpacingX > 0
	case "height":
		return !source.Data().Unscaled && !r.isNormalized()
	case "wrap":
		return !r.Wrap // once on, it is refused, and must be within reach
	}
	return false
}

package step

import "context"

// finishing is the refined Op of a [Surveyor] that needs its survey, and no samples around.
type finishing struct {
	Op
	// run is nil if the Surveyor writes only [SurveyedLists].
	run     func(context.Context, Site, *Land) error
	scratch int
}

func (r *finishing) Ports() Ports {
	ports := r.Op.Ports()
	return Ports{Reads: ports.Reads, Writes: ports.Writes, NeedsEdges: true, Scratch: r.scratch}
}

func (r *finishing) Run(ctx context.Context, site Site, land *Land) error {
	if r.run == nil {
		return nil
	}
	return r.run(ctx, site, land)
}

// isErosionGrid reports whether the map is on that grid. It then has the same land as a survey, even if it is none.
func (s Site) isErosionGrid() bool { return max(s.X.Steps, s.Z.Steps)+1 == s.ErosionGrid }

// Refined implements Surveyor.
func (r *Regions) Refined() Op { return &finishing{Op: r} }

package sculpt

import (
	"context"
	"math"

	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/geom"
)

// The slopes of banks, in metres for each metre: loose fill rests at 34°, and a cutting stands at 45°.
const (
	fillSlope = 2.0 / 3
	cutSlope  = 1.0
)

// The sizes of banks, in widths of their road, so that they scale with it.
const (
	// bankLength is the way after which a bank is twice as steep, so that it meets even a mountainside.
	bankLength = 7.5
	// shoulder is the way over which it rounds off from the bed.
	shoulder = 0.125
	// Its lumps are broadLump and fineLump across, and move it in or out by less than deepestLump.
	broadLump, fineLump, deepestLump = 2.875, 0.75, 1.5
)

// A bank is the embankments, or the cuttings, along a road.
type bank struct {
	m    *terrain.Heightmap
	road *Road
	// slope is below 0 for an embankment.
	slope, roughness float64
	reach            float64
	seed             int64
}

// A bankFront is a sample that a bank has reached from one segment of its road.
type bankFront struct{ x, z, segment int32 }

// bankSlopes are in the order of the work: the land is filled up to the roads' beds, and then cut down to them.
var bankSlopes = [...]float64{-fillSlope, cutSlope}

// bank returns the bank of one of the roads that have moved.
func (w *RoadWorks) bank(m *terrain.Heightmap, road int, slope float64) bank {
	return bank{m, &w.moved[road], slope, w.roughness, levelReach(m, float64(w.moved[road].Width)), w.seed}
}

// shapeBanks makes all the banks on a whole map.
func (w *RoadWorks) shapeBanks(ctx context.Context, m *terrain.Heightmap) error {
	for _, slope := range bankSlopes {
		for i := range w.moved {
			b := w.bank(m, i, slope)
			if err := b.spread(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// spread starts on the road's bed, and goes outward for as long as it moves any earth.
func (b *bank) spread(ctx context.Context) error {
	var front, next []bankFront
	east, south := metresOfSamples(b.m)
	reached := make([][]bankFront, b.m.Rows)
	rim := b.reach + max(b.m.SpacingX, b.m.SpacingZ)
	err := b.road.line().Scan(ctx, east, south, rim, func(x, z int, foot geom.Foot) {
		at := bankFront{int32(x), int32(z), int32(foot.Segment)}
		if b.shape(&at) || foot.Distance > b.reach {
			reached[z] = append(reached[z], at)
		}
	})
	for _, row := range reached {
		front = append(front, row...)
	}
	for len(front) > 0 && err == nil {
		for _, from := range front {
			for _, way := range [...][2]int32{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
				to := bankFront{from.x + way[0], from.z + way[1], from.segment}
				if min(to.x, to.z) >= 0 && int(to.x) < b.m.Cols && int(to.z) < b.m.Rows && b.shape(&to) {
					next = append(next, to)
				}
			}
		}
		front, next = next, front[:0]
		err = ctx.Err()
	}
	return err
}

// shape moves a sample to the bank if it lies beyond it, and reports whether it did.
// It first moves the segment along the road to the nearest one.
func (b *bank) shape(at *bankFront) bool {
	place := geom.Point{X: float64(float64(at.x) * b.m.SpacingX), Y: float64(float64(at.z) * b.m.SpacingZ)}
	metres, bed := b.road.foot(place, int(at.segment))
	for _, way := range [...]int32{1, -1} {
		for k := at.segment + way; k >= 0 && int(k) < len(b.road.Points)-1; k += way {
			nearer, height := b.road.foot(place, int(k))
			if nearer >= metres {
				break
			}
			at.segment, metres, bed = k, nearer, height
		}
	}
	return b.move(&b.m.Heights[int(at.z)*b.m.Cols+int(at.x)], place, metres, bed)
}

// run returns how far a plain bank has risen at some metres from the road's middle, in widths, if its slope is 1.
func (b *bank) run(metres float64) float64 {
	out := max(metres-b.reach, 0) / float64(b.road.Width)
	return float64(out * out / (out + shoulder) * (1 + out/(2*bankLength)))
}

// move is shape for the ground at a place that is some metres from the middle of the road, where that has a bed.
func (b *bank) move(ground *float32, place geom.Point, metres, bed float64) bool {
	width := float64(b.road.Width)
	run := b.roughened(b.run(metres), geom.Point{X: place.X / width, Y: place.Y / width})
	height := float32(bed + float64(b.slope*width*run))
	if b.slope*float64(*ground-height) <= 0 {
		return false
	}
	*ground = height
	return true
}

// roughened moves a bank in or out, at a place that is run out from the bed. All are in widths of the road.
func (b *bank) roughened(run float64, p geom.Point) float64 {
	if b.roughness == 0 || run == 0 {
		return run
	}
	broad := float64(0.4 * lumpsAt(b.seed, p.X/broadLump, p.Y/broadLump))
	fine := float64(0.12 * lumpsAt(b.seed+1, p.X/fineLump, p.Y/fineLump))
	return run + float64(b.roughness*(broad+fine)*(deepestLump*run/(run+deepestLump/2)))
}

// lumpsAt is a value noise from -1 to 1, with one lump to each unit.
func lumpsAt(seed int64, x, y float64) float64 {
	col, row := math.Floor(x), math.Floor(y)
	corner := func(east, south int64) float32 {
		return float32(int32(noise.SubSeed(seed, (int64(row)+south)<<32+int64(col)+east))) / (1 << 31)
	}
	east, south := terrain.Smoothstep(float32(x-col)), terrain.Smoothstep(float32(y-row))
	upper, lower := terrain.Lerp(corner(0, 0), corner(1, 0), east), terrain.Lerp(corner(0, 1), corner(1, 1), east)
	return float64(terrain.Lerp(upper, lower, south))
}

// metresOfSamples returns how far east each column of a whole map lies, and how far south each row.
func metresOfSamples(m *terrain.Heightmap) (east, south []float64) {
	f := terrain.Frame{SpacingX: m.SpacingX, SpacingZ: m.SpacingZ}
	f.X.Count, f.Z.Count = m.Cols, m.Rows
	return f.Metres()
}

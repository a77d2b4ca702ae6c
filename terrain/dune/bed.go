package dune

import (
	"embed"
	"fmt"
	"slices"
	"sync"

	"terrainview/terrain"
	"terrainview/terrain/internal/coarse"
	"terrainview/terrain/internal/num"
)

//go:generate go run ./internal/saltation

// bedFiles holds square beds of dunes that tile, from the scarcest sand to the most plentiful.
// The wind blows along their rows, and each byte is the depth of the sand in one cell.
//
//go:embed beds
var bedFiles embed.FS

const (
	bedCount      = 4
	bedSide       = 384
	levelsPerCell = 22
	// duneCells is about how far it is from one crest to the next.
	duneCells = 40
	// tallest is above any dune of a bed, in cells.
	tallest = 14
)

// A bed holds dunes as two smooth surfaces, in cells. The sand is the lower of
// them, so a brink is where they cross, and stays sharp however closely it is sampled.
type bed struct {
	// nodes has two more rows and columns than the bed, which repeat its first.
	nodes [(bedSide + 2) * (bedSide + 2)]node
}

type node struct {
	// windward is the sand, carried on over each slip face as the wind's own path is.
	// Lee is the sand in the wind's shadow, carried on up past each brink.
	windward, lee float32
}

var beds [bedCount]struct {
	once sync.Once
	bed  *bed
}

// bedOf returns one of the beds, which it prepares on first use.
func bedOf(i int) *bed {
	beds[i].once.Do(func() { beds[i].bed = newBed(sandOf(i)) })
	return beds[i].bed
}

func sandOf(i int) *terrain.Heightmap {
	levels, _ := bedFiles.ReadFile(fmt.Sprintf("beds/%d.r8", i)) // it is embedded
	sand := terrain.NewHeightmap(bedSide+1, bedSide+1, 1, 1)
	sand.Wraps = true
	for z := range sand.Rows {
		row := sand.Row(z)
		for x, level := range levels[z%bedSide*bedSide:][:bedSide] {
			row[x] = float32(level) / levelsPerCell
		}
		row[bedSide] = row[0]
	}
	return sand
}

func newBed(sand *terrain.Heightmap) *bed {
	coarse.Soften(sand)
	windward, lee := coarse.Like(sand), coarse.Like(sand)
	for z := range sand.Rows {
		extend(windward.Row(z), lee.Row(z), sand.Row(z)[:bedSide])
	}
	liftFromOpenSand(lee, windward, sand)
	coarse.Soften(windward)
	coarse.Soften(lee)
	b := new(bed)
	for i := range b.nodes {
		x, z := i%(bedSide+2)%bedSide, i/(bedSide+2)%bedSide
		b.nodes[i] = node{windward.At(x, z), lee.At(x, z)}
	}
	return b
}

// extend carries each rise of a row of sand on downwind, curving over, and each fall straight on upwind.
func extend(windward, lee, sand []float32) {
	const (
		downwind, upwind = 30, 8 // cells
		curve            = 0.05  // per cell
		steepestRise     = 0.2
		steepestFall     = 0.3
		gentlestFace     = 0.2
	)
	copy(windward, sand)
	copy(lee, sand)
	riseAt := func(x int) float32 { return num.Mul(sand[(x+1)%bedSide]-sand[(x+bedSide-1)%bedSide], 0.5) }
	// toe is where the sand last began to rise. A face is not carried past it, into the shadow of another dune.
	toe := 0
	for x := bedSide / 2; x < 2*bedSide; x++ {
		h, rise := sand[x%bedSide], riseAt(x)
		if rise > 0 && riseAt(x-1) <= 0 {
			toe = x
		}
		if h == 0 || x < bedSide {
			continue
		}
		path, slope := h, min(rise, steepestRise)
		for k := 1; k <= downwind && rise > -gentlestFace && path > 0; k++ {
			path += slope
			slope = max(slope-curve, -steepestFall)
			there := &windward[(x+k)%bedSide]
			*there = max(*there, path)
		}
		for k := 1; k <= min(upwind, x-toe) && rise < -gentlestFace; k++ {
			i := (x - k) % bedSide
			lee[i] = max(lee[i], min(h-num.Mul(float32(k), rise), sand[i]+num.Mul(0.2, float32(x-k-toe))))
		}
	}
	windward[bedSide], lee[bedSide] = windward[0], lee[0]
}

// liftFromOpenSand raises the lee surface away from the shadows, which leaves room for smaller dunes under it.
func liftFromOpenSand(lee, windward, sand *terrain.Heightmap) {
	const shaded, clearance, curve = 0.3, 2, 0.03
	shadows := slices.Repeat([]coarse.Source{coarse.Nowhere}, len(sand.Heights))
	for i, h := range sand.Heights {
		if windward.Heights[i] > h+shaded {
			shadows[i] = coarse.Source{}
		}
	}
	coarse.Spread(sand, shadows)
	lift := coarse.Like(sand)
	for i, shadow := range shadows {
		cells := min(max(shadow.Distance()-clearance, 0), 12)
		lift.Heights[i] = curve * cells * cells
	}
	coarse.Blur(lift, 1)
	for i, h := range sand.Heights {
		lee.Heights[i] = max(lee.Heights[i], h+lift.Heights[i])
	}
}

// at returns both surfaces along a quadratic B-spline, at a place from 0 to well under 2²⁴ cells.
func (b *bed) at(x, z float32) (n node) {
	col, row := uint32(x), uint32(z)
	across, down := splineWeights(x-float32(col)), splineWeights(z-float32(row))
	first := row%bedSide*(bedSide+2) + col%bedSide
	for k, weight := range down {
		line := (*[3]node)(b.nodes[first+uint32(k)*(bedSide+2):])
		n.windward += num.Mul(weight, across.blend(line[0].windward, line[1].windward, line[2].windward))
		n.lee += num.Mul(weight, across.blend(line[0].lee, line[1].lee, line[2].lee))
	}
	return n
}

type weights [3]float32

func splineWeights(t float32) weights {
	first, last := num.Mul((1-t)*(1-t), 0.5), num.Mul(t*t, 0.5)
	return weights{first, 1 - first - last, last}
}

func (w *weights) blend(a, b, c float32) float32 {
	return float32(w[0]*a) + float32(w[1]*b) + float32(w[2]*c)
}

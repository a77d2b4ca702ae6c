package material

import (
	"context"
	"image"

	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/internal/num"
)

// The fields of a lattice.
const (
	// nearField and farField are the heights, smoothed over about one node and about three.
	nearField = iota
	farField
	// These are as in a spot.
	ruggedField
	seaField
	noiseField
	// forestField is the cover of the forest floor.
	forestField
	fieldCount
)

const (
	// farStride is the nodes between those that the second smoothing reads.
	farStride = 3
	// latticeReach is how many nodes around a node go into its fields.
	latticeReach = 2 + 2*farStride
	// noiseStream is the seed stream of the noise field, which must never change.
	noiseStream = 120
)

// A lattice holds what changes slowly from place to place, at every few samples. Its nodes lie
// at the same places in any part of a map, and at much the same places at any resolution.
type lattice struct {
	across, down axis
	fields       [fieldCount][]float32
}

// nodeCells returns about how many cells lie between the nodes of a map's lattice.
func nodeCells(f terrain.Frame, endless bool) int {
	const usualNodes, most = 256, 16
	least := 2
	if endless { // of which far more is seen than the map's own size
		least = 4
	}
	return min(max(max(f.X.Steps, f.Z.Steps)/usualNodes, least), most)
}

// Margin returns how many samples around a part of a map go into its materials.
func Margin(f terrain.Frame, endless bool) int {
	cells := nodeCells(f, endless)
	gap := func(a noise.Axis) int { return (a.Steps-1)/nodeSteps(a, cells) + 1 }
	return (latticeReach + 1) * max(gap(f.X), gap(f.Z))
}

// nodeSteps returns the gaps between nodes along the whole map. Nodes lie on both its edges, so that it can wrap.
func nodeSteps(samples noise.Axis, cells int) int { return (samples.Steps + cells - 1) / cells }

// An axis places the columns or the rows of a lattice.
type axis struct {
	noise.Axis
	// samples has those that each node's height comes from, as 2×edge - mirror.
	// They differ only past the map's edge, where the land thus keeps its slope.
	samples []struct{ edge, mirror int }
	// Each sample of the ground lies some share of the way from one node to the next.
	nodes  []int32
	shares []float32
}

func floorDiv(a, b int) int { return (a - num.Wrap(a, b)) / b }

// newAxis places nodes around the samples of a frame's axis from one up to another.
func newAxis(frame noise.Axis, from, to, cells int, hasEdges, wraps bool) axis {
	steps := nodeSteps(frame, cells)
	sampleOf := func(node int) int { return floorDiv(node*frame.Steps, steps) - frame.First }
	nodeBefore := func(sample int) int { return floorDiv((frame.First+sample+1)*steps-1, frame.Steps) }
	first, last := nodeBefore(from)-latticeReach, nodeBefore(to-1)+1+latticeReach
	a := axis{Origin: frame.Origin, Span: frame.Span, Steps: steps, First: first, Count: last - first + 1}

	held := func(node int) int {
		if wraps {
			return num.Wrap(sampleOf(node), frame.Steps)
		}
		return min(max(sampleOf(node), 0), frame.Count-1)
	}
	for node := first; node <= last; node++ {
		edge := node
		if hasEdges {
			edge = min(max(node, 0), steps)
		}
		a.samples = append(a.samples, struct{ edge, mirror int }{held(edge), held(2*edge - node)})
	}
	for sample := from; sample < to; sample++ {
		node := nodeBefore(sample)
		a.nodes = append(a.nodes, int32(node-first))
		a.shares = append(a.shares, float32(sample-sampleOf(node))/float32(sampleOf(node+1)-sampleOf(node)))
	}
	return a
}

// gap returns the mean metres between nodes.
func (a *axis) gap(frame noise.Axis, spacing float64) float64 {
	return spacing * float64(frame.Steps) / float64(a.Steps)
}

// newLattice returns the lattice for some of a land's samples.
func newLattice(ctx context.Context, land *Land, part image.Rectangle) (*lattice, error) {
	f, m := land.Frame, land.Map
	cells, hasEdges := nodeCells(f, land.Endless), !land.Endless && !f.Wraps()
	l := &lattice{
		across: newAxis(f.X, part.Min.X, part.Max.X, cells, hasEdges, m.Wraps),
		down:   newAxis(f.Z, part.Min.Y, part.Max.Y, cells, hasEdges, m.Wraps),
	}
	for i := range l.fields {
		l.fields[i] = make([]float32, l.across.Count*l.down.Count)
	}
	near, far, spare := l.fields[nearField], l.fields[farField], l.fields[noiseField]
	l.sampleHeights(land)
	l.measureSlopes(land)
	l.smooth(near, spare, 1)
	copy(far, near)
	l.smooth(far, spare, farStride)
	l.smooth(l.fields[ruggedField], spare, 2)
	l.smooth(l.fields[seaField], spare, 1)
	l.smooth(l.fields[seaField], spare, 2)
	if land.Forest != nil {
		l.sampleForest(land)
		l.smooth(l.fields[forestField], spare, 1)
	}
	return l, l.fillNoise(ctx, f)
}

// sampleHeights sets the near field to the heights, and the sea's to 1 where that covers them.
func (l *lattice) sampleHeights(land *Land) {
	m := land.Map
	for z, down := range l.down.samples {
		heights, sea := l.row(nearField, z), l.row(seaField, z)
		edge, mirror := m.Row(down.edge), m.Row(down.mirror)
		for x, across := range l.across.samples {
			heights[x] = edge[across.edge]
			if across.edge != across.mirror || down.edge != down.mirror {
				heights[x] += edge[across.edge] - mirror[across.mirror]
			}
			if m.UnderSea(down.edge*m.Cols+across.edge, land.Levels.Sea) {
				sea[x] = 1
			}
		}
	}
}

func (l *lattice) sampleForest(land *Land) {
	const closed = 0.7 // the share of crowns under which nothing else grows
	for z, down := range l.down.samples {
		row := l.row(forestField, z)
		for x, across := range l.across.samples {
			row[x] = min(land.Forest(across.edge, down.edge)/closed, 1)
		}
	}
}

func (l *lattice) measureSlopes(land *Land) {
	f := land.Frame
	perEast := land.perMetre(2 * l.across.gap(f.X, f.SpacingX))
	perSouth := land.perMetre(2 * l.down.gap(f.Z, f.SpacingZ))
	heights, cols := l.fields[nearField], l.across.Count
	for i := cols; i < len(heights)-cols; i++ {
		east, south := (heights[i+1]-heights[i-1])*perEast, (heights[i+cols]-heights[i-cols])*perSouth
		l.fields[ruggedField][i] = num.Hypot(east, south)
	}
}

// smooth blurs a field over nodes that lie so far apart. It spoils twice as many nodes along each edge.
func (l *lattice) smooth(field, spare []float32, apart int) {
	pass := func(to, from []float32, gap int) {
		kernel := blur{to[2*gap:], from, from[gap:], from[2*gap:], from[3*gap:], from[4*gap:]}
		kernel.run(0, len(from)-4*gap)
	}
	pass(spare, field, apart)
	pass(field, spare, apart*l.across.Count)
}

func (l *lattice) fillNoise(ctx context.Context, f terrain.Frame) error {
	params := noise.Defaults()
	// The finest octave has two or three nodes to a cell.
	params.Scale = max(40*f.X.Span/float64(l.across.Steps), 0.01)
	params.Octaves, params.Persistence, params.Lacunarity = 5, 0.7, 2
	f.X, f.Z = l.across.Axis, l.down.Axis
	field, err := f.Field(params, noiseStream)
	if err != nil {
		return err
	}
	return field.Fill2(ctx, l.fields[noiseField], f.X, f.Z, noise.Output{Gain: 3.5})
}

func (l *lattice) row(field, z int) []float32 {
	return l.fields[field][z*l.across.Count:][:l.across.Count]
}

// read has a kernel write the fields of n samples from x, z of the part that the lattice is for.
func (l *lattice) read(k *spread, x, z, n int) {
	first, north := l.across.nodes[x], int(l.down.nodes[z])
	for i, node := range l.across.nodes[x:][:n] {
		k.nodes[i] = node - first
	}
	k.shares = l.across.shares[x:]
	for field := range fieldCount {
		from, to := l.row(field, north)[first:], l.row(field, north+1)[first:]
		(&between{k.lattice[field*stride:], from, to, l.down.shares[z]}).run(0, int(k.nodes[n-1])+2)
	}
	k.run(0, n)
}

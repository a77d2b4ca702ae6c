package material

// The kernels' formulas are in measure.go, rules.go and formulas.go.
//go:generate go run -C ../internal/gen ./vector ../../material

const (
	// batch is the most samples that are worked on at once, so few that their rows stay in the nearest cache.
	batch = 256
	// stride is the distance between the rows that share a slice.
	stride = batch + 32
	// whole is what the weights of a sample add up to.
	whole = 255
)

// The rows of a batch, after one for each of the lattice's fields.
const (
	northRow = fieldCount + iota
	// heightRow starts one sample early, and ends one late.
	heightRow
	southRow
	soilRow
	// waterRow is the surface of lakes and rivers.
	waterRow
	// dryRow is above 0 where the sea does not reach.
	dryRow
	// climateRow is 1 in a biome of snow, -1 in any other, and 0 in none.
	climateRow

	// These are as in a spot.
	elevationRow
	coldRow
	ashoreRow
	slopeRow
	shadeRow
	hollowRow
	valleyRow
	// These two are tones, from about -1 to 1.
	mottleRow
	strataRow

	rowCount
)

// spread reads the fields of a lattice at samples, each of which lies some share of the way from one node to the next.
type spread struct {
	// lattice has a row for each field.
	lattice, shares                       []float32
	nodes                                 []int32
	near, far, rugged, sea, noise, forest []float32
}

// weigh works out, from the rows of a batch, how much each of the palette's rules covers of what lies under it.
type weigh struct {
	in, heath, meadow, earth, silt, gravel, sand, scree, rock, snow []float32

	// perDepth is the share of a sample that a stream covers, for each metre of its depth.
	perDepth float32
	// windblown is 1 where deposits are dunes, and otherwise 0.
	windblown float32
}

// measure works out the later rows of a batch from the earlier ones.
type measure struct {
	in, elevation, cold, ashore, slope, shade, hollow, valley, mottle, strata []float32

	// These are heights in metres, as in a scale.
	sea, shore, tree, linear float32
	// These are what one metre of height counts for.
	perSpan, perBeach, perTree, perSnow, perBed float32
	// These turn a difference of heights into a rise per metre, with the land's exaggeration taken out.
	perEast, perSouth, perNode float32
	// sunward is 1 where the sun stands in the south, and -1 where it stands in the north.
	sunward float32
}

// blur takes the binomial mean of five rows.
type blur struct{ out, a, b, c, d, e []float32 }

// between goes a share of the way from one row to another.
type between struct {
	out, from, to []float32
	share         float32
}

// exclude takes a cover away where a mask is 1.
type exclude struct{ cover, mask []float32 }

// count has a cover take its share of the weight that is left, and adds that many units to some words.
type count struct {
	left, cover []float32
	words       []uint32
	unit        uint32
}

// countBiomes is count with a unit for each sample.
type countBiomes struct {
	left, cover  []float32
	words, units []uint32
}

// tint is count, but adds that much of a colour to three rows of sums. tones has the mottle and the strata.
type tint struct {
	left, cover, tones, reds, greens, blues []float32
	red, green, blue, variation, strata     float32
}

// tintBiomes is tint with a colour for each sample.
type tintBiomes struct {
	left, cover, tones, reds, greens, blues []float32
	colors                                  []uint32
}

// pack turns three rows of tint's sums into opaque pixels, with red in the lowest byte.
type pack struct {
	sums  []float32
	words []uint32
}

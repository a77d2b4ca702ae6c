package erosion

//go:generate go run -C ../internal/gen ./vector ../../erosion

// Each kernel works out one row. Its formula is in one of the files with the tag "formulas".
// Heights, drops and rises are in metres, and slopes are rise over run.

// A stencil is a row of a field, with those on both sides of it.
type stencil struct{ north, here, south []float32 }

// A cell is the metres from a sample to its neighbours, and their inverses.
type cell struct{ x, z, diagonal, perX, perZ, perDiagonal float32 }

// A dice gives each sample of a row random bits, which depend only on its place in the map.
type dice struct {
	columns []uint32
	row     uint32
}

// A cubic is the weights of the first, third and fourth of four values, as differences from the second.
type cubic struct{ first, third, fourth float32 }

// stretchRow resamples a row onto finer columns. Each is made of the four values from its start on.
type stretchRow struct {
	from, out            []float32
	starts               []int32
	first, third, fourth []float32
}

// blendRows makes a row that lies between the middle two of four.
type blendRows struct {
	a, b, c, d, out []float32
	weights         cubic
}

// findCreases finds how far the middle of each cell must move from a smooth surface, so that a stream or a
// crest along one of its diagonals stays unbroken. The cell lies south-east of its sample.
type findCreases struct {
	heights stencil
	beyond  []float32 // the row after the stencil
	cell    cell
	// falling is for the diagonal from the north-west, and rising for the other.
	falling, rising []float32
	// descents is how steeply the land falls away from each sample.
	descents []float32
}

// addCreases moves a row of a finer grid by the creases of the cells that it lies in.
type addCreases struct {
	falling, rising []float32
	starts          []int32
	east            []float32 // from 0 to 1 across the cell
	south, gain     float32
	heights         []float32
}

// addNoise keeps a share of each value, and adds a random number within ±gain.
type addNoise struct {
	from, out  []float32
	dice       dice
	kept, gain float32
}

// warpRow reads heights at shifted places, up to a cell away.
type warpRow struct {
	heights              stencil
	shiftX, shiftZ, soil []float32
	gain                 float32
	out                  []float32
}

// keepDetail adds what the input has and its coarser version lacks, but for the part that is worn away or buried.
type keepDetail struct {
	heights, input, coarseInput, soil, hold, sea, out []float32
	wear, burial, perShallows                         float32
}

// weatherBeds wears soft beds back, so that hard ones stand out as ledges.
type weatherBeds struct {
	heights, beds, hardness, descents, soil, mask, sea []float32
	out, outSoil                                       []float32
	thickness, perThickness, gain                      float32
	// Ledges show in full on slopes from 1/perSteep up, and fade where they would be narrower than cells.
	perSteep, spacing float32
	seed              uint32
}

// routeRow picks the neighbour that each sample drains to. A flow has that in its low bits, and an area above them.
type routeRow struct {
	heights stencil
	dice    dice
	cell    cell
	flows   []float32
}

// gatherRow passes the areas one sample downstream.
type gatherRow struct {
	flows stencil
	out   []float32
}

// aimRow works out the least and the greatest rise that each sample should have over the one that it drains to.
type aimRow struct {
	flows, descents, soil, hardness, heights, sea []float32
	least, most, rates, outSoil                   []float32
	cell                                          cell
	rate, concavity, minSlope                     float32
}

// gradeRow moves each sample towards its aim.
type gradeRow struct {
	heights                        stencil
	flows, least, most, rates, sea []float32
	out                            []float32
}

// creepRow smooths the land, and covered land most.
type creepRow struct {
	heights        stencil
	soil, sea, out []float32
	bare, covered  float32
	// crests is how far bare crests move away from the mean instead.
	crests float32
}

// supplyScree works out how high the debris from above may bury each sample.
type supplyScree struct {
	heights              stencil
	hardness, mask, sea  []float32
	ceiling              []float32
	cell                 cell
	talus, depth, spread float32
}

// spreadScree lets debris run one sample further at its angle of rest.
type spreadScree struct {
	heights      stencil
	ceiling, out []float32
	cell         cell
	talus        float32
}

// coverRow notes in the soil what has been put down.
type coverRow struct {
	before, after, soil, out []float32
	perMetre, most           float32
}

// finishRow fills pits of one sample, and takes held samples back to their input.
type finishRow struct {
	heights                 stencil
	input, hold, sea, soil  []float32
	out, outSoil            []float32
	filling, loose, perGrip float32
}

// blurRow takes a weighted mean of each 3×3 block.
type blurRow struct {
	from stencil
	out  []float32
}

// exposeRow works out how many times steeper than usual the rock at the surface stands.
type exposeRow struct {
	heights, beds, hardness, mask, strength []float32
	perThickness, contrast                  float32
	seed                                    uint32
}

// carveRow lowers floors to one stretch of a glacier's trough, and notes how near each sample is to its middle.
type carveRow struct {
	heights, floors, nearness []float32
	// east is where each sample lies. The stretch starts at x, and the row is south of that start.
	east     []float32
	x, south float32
	// The stretch runs along these, and perSquare is 1 over the square of its length.
	alongX, alongZ, perSquare float32
	// Its bed and its radius change by fall and widening on the way.
	bed, fall, radius, widening float32
	// wall is how far the sides have risen at one radius, in radii.
	wall float32
}

// floodRow evens out neighbours that both lie under silt, which leaves the edge of a plain sharp.
type floodRow struct {
	heights, cover stencil
	sea, mask, out []float32
	share          float32
}

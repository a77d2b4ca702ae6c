package erosion

// The passes of one fine level. Each reads one sample further.
const (
	gatherPasses = 6
	gradePasses  = 3

	// Reach is how many samples around a part [Survey.Refine] reads of the land.
	// It counts the warp, scree with its supply, two rounds of streams, creep and the filling of pits.
	Reach = 1 + (1 + screePasses) + 2*(1+gatherPasses+gradePasses) + 1 + 1
)

// A detailer adds the detail of one fine level to a strip.
type detailer struct {
	*layer
	*fineLevel
	descents, hold, sea field
	rockMask, screeMask field
}

// fill makes the layer from the next coarser one.
func (d *detailer) fill(coarse *layer) {
	up := newLift(coarse, d.layer)
	d.heights, d.descents = up.ground(d.sharpness)
	d.soil = up.smooth(coarse.soil, lasting)
	patched := coarse.withNoise(coarse.hardness, hardnessKept, d.patchiness, coarse.dice(d.seed, hardnessStream))
	folded := coarse.withNoise(coarse.beds, 1, d.folding, coarse.dice(d.seed, foldStream))
	d.hardness, d.beds = up.smooth(patched, longest), up.smooth(folded, longest)

	d.shift(up)
	d.keepDetail(up.smooth(coarse.input, brief))
	d.weather()
	d.heapScree()
	d.creep()
	// Streams come last, and clear the channels that the rest has clogged.
	d.incise(d.dice(d.seed, routeStream))
	d.incise(d.dice(d.seed, routeStream+1))
	d.finish()
	d.top += Reach
}

// shift bends the land a little, so that valleys do not hand the grid's directions down to their tributaries.
func (d *detailer) shift(up *lift) {
	coarse := up.from
	none := coarse.constant(0)
	shifts := func(stream int) field {
		random := coarse.withNoise(none, 0, 1, coarse.dice(d.seed, stream))
		return up.smooth(coarse.field(brief, func(z int, out []float32) {
			k := blurRow{from: random.around(z), out: out}
			k.run(lead, coarse.count)
		}), brief)
	}
	shiftX, shiftZ := shifts(shiftXStream), shifts(shiftZStream)
	heights, soil := d.heights, d.soil
	d.heights = d.field(brief, func(z int, out []float32) {
		k := warpRow{
			heights: heights.around(z), shiftX: shiftX(z), shiftZ: shiftZ(z), soil: soil(z), gain: d.warp, out: out,
		}
		k.run(lead, d.count)
	})
}

func (d *detailer) keepDetail(coarseInput field) {
	heights, soil := d.heights, d.soil
	d.heights = d.field(lasting, func(z int, out []float32) {
		k := keepDetail{
			heights: heights(z), input: d.input(z), coarseInput: coarseInput(z), soil: soil(z), hold: d.hold(z),
			sea: d.sea(z), out: out, wear: d.wear, burial: d.burial, perShallows: d.perShallows,
		}
		k.run(lead, d.count)
	})
}

func (d *detailer) weather() {
	if d.ledges.gain == 0 {
		return
	}
	heights, soil := d.heights, d.soil
	made := d.stage(2, lasting, func(z int, out [][]float32) {
		k := d.ledges
		k.heights, k.soil = heights(z), soil(z)
		k.beds, k.hardness, k.descents, k.mask = d.beds(z), d.hardness(z), d.descents(z), d.rockMask(z)
		k.sea, k.out, k.outSoil = d.sea(z), out[0], out[1]
		k.run(lead, d.count)
	})
	d.heights, d.soil = made[0], made[1]
}

// keptBy returns the rows that one of some passes keeps. Only the last has more than one reader.
func keptBy(pass, passes int) int {
	if pass == passes-1 {
		return lasting
	}
	return brief
}

// flows returns where each sample drains to, and how many drain through it from near by.
func (d *detailer) flows(roll func(z int) dice) field {
	heights, spacing := d.heights, cellOf(d.Grid)
	flows := d.field(brief, func(z int, out []float32) {
		k := routeRow{heights: heights.around(z), dice: roll(z), cell: spacing, flows: out}
		k.run(lead, d.count)
	})
	for pass := range gatherPasses {
		upstream := flows
		flows = d.field(keptBy(pass, gatherPasses), func(z int, out []float32) {
			k := gatherRow{flows: upstream.around(z), out: out}
			k.run(lead, d.count)
		})
	}
	return flows
}

// incise is stream erosion, as on the whole map, but with each stream seen for only a few samples.
func (d *detailer) incise(roll func(z int) dice) {
	flows, before, soil := d.flows(roll), d.heights, d.soil
	aims := d.stage(4, lasting, func(z int, out [][]float32) {
		k := d.streams
		k.flows, k.heights, k.soil = flows(z), before(z), soil(z)
		k.descents, k.hardness, k.sea = d.descents(z), d.hardness(z), d.sea(z)
		k.least, k.most, k.rates, k.outSoil = out[0], out[1], out[2], out[3]
		k.run(lead, d.count)
	})
	d.soil = aims[3]
	for pass := range gradePasses {
		heights := d.heights
		d.heights = d.field(keptBy(pass, gradePasses), func(z int, out []float32) {
			k := gradeRow{
				heights: heights.around(z), flows: flows(z), least: aims[0](z), most: aims[1](z), rates: aims[2](z),
				sea: d.sea(z), out: out,
			}
			k.run(lead, d.count)
		})
	}
}

func (d *detailer) creep() {
	heights, soil := d.heights, d.soil
	d.heights = d.field(lasting, func(z int, out []float32) {
		k := d.creeping
		k.heights, k.soil, k.sea, k.out = heights.around(z), soil(z), d.sea(z), out
		k.run(lead, d.count)
	})
}

func (d *detailer) heapScree() {
	if d.scree.depth == 0 {
		return
	}
	before, soil := d.heights, d.soil
	ceiling := d.field(2*brief, func(z int, out []float32) {
		k := d.scree
		k.heights, k.hardness, k.mask = before.around(z), d.hardness(z), d.screeMask(z)
		k.sea, k.ceiling = d.sea(z), out
		k.run(lead, d.count)
	})
	for pass := range screePasses {
		heights := d.heights
		d.heights = d.field(keptBy(pass, screePasses), func(z int, out []float32) {
			k := d.scree.spreading()
			k.heights, k.ceiling, k.out = heights.around(z), ceiling(z), out
			k.run(lead, d.count)
		})
	}
	after := d.heights
	d.soil = d.field(lasting, func(z int, out []float32) {
		k := d.scree.covering()
		k.after, k.before, k.soil, k.out = after(z), before(z), soil(z), out
		k.run(lead, d.count)
	})
}

func (d *detailer) finish() {
	heights, soil := d.heights, d.soil
	made := d.stage(2, lasting, func(z int, out [][]float32) {
		k := finishRow{
			heights: heights.around(z), soil: soil(z), input: d.input(z), hold: d.hold(z), sea: d.sea(z),
			out: out[0], outSoil: out[1], filling: d.filling, loose: fineGrip.loose, perGrip: fineGrip.perHold(),
		}
		k.run(lead, d.count)
	})
	d.heights, d.soil = made[0], made[1]
}

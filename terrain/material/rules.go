//go:build formulas

package material

// past rises from 0 to 1 as x passes an edge, within a width of 1/sharpness around that.
func past(x, edge, sharpness float32) float32 { return min(max((x-edge)*sharpness+0.5, 0), 1) }

// short falls as past rises.
func short(x, edge, sharpness float32) float32 { return min(max((edge-x)*sharpness+0.5, 0), 1) }

// A spot is what the rules go by.
type spot struct {
	// elevation is 0 at the sea and 1 at the summit. cold is that as the biome shifts it.
	elevation, cold float32
	// ashore is 0 at the sea's level and 1 at the top of a beach.
	ashore float32
	// slope is in degrees, and shade runs from -1 on a wall that faces the sun to 1 on one that faces away.
	slope, shade float32
	// hollow is above 0 in gullies and below it on crests, by about their sides' rise per metre.
	hollow float32
	// valley runs from -1 on ridges to 1 on valley floors, however high or low the relief is.
	valley float32
	// rugged is the mean rise per metre near by, and sea the share of the ground near by that is under the sea.
	rugged, sea float32
	// noise runs from about -1 to 1.
	noise float32
	// These run from 0 to 1. flooded is by a lake or a river, and drifted by dunes.
	wear, deposit, flooded, drifted float32
}

// heath is the thin cover of high and dry ground.
func (s spot) heath() float32 {
	high := past(s.elevation+0.12*s.noise-0.07*s.valley+0.002*s.slope, 0.58, 1/0.26)
	return max(high, 0.55*past(0.7*s.noise-0.6*s.valley-s.shade, 0.6, 1/1.1))
}

// meadow is lush where water gathers.
func (s spot) meadow() float32 {
	wet := 0.7*s.valley - 0.6*s.noise + 0.5*s.deposit + 0.5*s.shade - s.slope*(1.0/90)
	return past(wet, 0.15, 1/1.1) * short(s.elevation, 0.56, 1/0.24)
}

// earth shows where the cover is wearing thin.
func (s spot) earth() float32 {
	return 0.75 * past(s.slope+14*s.wear-25*s.hollow+8*s.noise+10*s.elevation, 46, 1.0/18)
}

// silt settles on flats, and on all the sea bed.
func (s spot) silt() float32 {
	flats := 0.5 * past(s.deposit+0.2*s.noise, 0.85, 1/0.3) * short(s.slope, 5, 1.0/5)
	return max(flats, short(s.ashore, 0, 4))
}

// gravel lines river beds, and spreads in fans.
func (s spot) gravel() float32 {
	fans := 0.3 * past(s.deposit+0.3*s.noise, 0.9, 1/0.3) * past(s.slope, 7, 1.0/6)
	return max(fans, s.flooded) * past(s.ashore, 0, 4)
}

// sand lies along gentle shores, in the shallows, and in dunes.
func (s spot) sand() float32 {
	beach := short(s.ashore+0.45*s.noise+0.02*s.slope, 1, 1/0.5) * past(s.sea, 0.04, 1/0.06) * short(s.slope, 24, 1.0/10)
	shallows := short(s.ashore, 0, 4) * past(s.elevation+0.03*s.noise, -0.12, 1/0.2)
	return max(beach*past(s.ashore, -1, 1), shallows, s.drifted)
}

// scree gathers below cliffs, and covers all that is too high for plants.
func (s spot) scree() float32 {
	chutes := past(s.rugged+0.5*s.elevation, 1.15, 1/0.3) * past(s.hollow, 0.03, 1/0.1)
	fallen := max(past(s.deposit, 0.5, 1/0.5), chutes)
	high := past(s.cold+0.002*s.slope+0.05*s.noise, 0.73, 1/0.12)
	return max(0.85*fallen*past(s.slope+6*s.noise, 28, 1.0/14), high) * (1 - s.drifted)
}

// rock is bare where the ground is steep or worn, and more readily so on high crests and by the surf.
func (s spot) rock() float32 {
	exposure := 6*max(s.elevation, 0) + 16*past(s.cold, 0.68, 1/0.3) + 16*s.sea*short(s.ashore, 2, 1.0/2)
	steep := past(s.slope+exposure+9*s.wear-12*s.deposit-28*s.hollow+5*s.noise, 54, 1.0/26)
	platform := past(s.wear, 0.5, 1/0.3) * short(s.ashore, 1.2, 1) * past(s.sea, 0.04, 1/0.06)
	return max(steep, platform) * (1 - s.drifted)
}

// snow lasts longest in hollows and in the shade. It slides off steep rock, and is blown off crests.
func (s spot) snow() float32 {
	lasts := past(s.cold+0.13*s.shade+0.06*s.valley+0.4*s.hollow+0.025*s.noise, 0.74, 1/0.08)
	holds := short(s.slope-70*s.hollow-8*s.shade-25*min(s.cold-0.75, 0.4), 41, 1.0/18)
	return lasts * holds
}

func (k *weigh) sample(_, x int) {
	s := spot{
		elevation: k.in[x+elevationRow*stride], cold: k.in[x+coldRow*stride], ashore: k.in[x+ashoreRow*stride],
		slope: k.in[x+slopeRow*stride], shade: k.in[x+shadeRow*stride],
		hollow: k.in[x+hollowRow*stride], valley: k.in[x+valleyRow*stride],
		rugged: k.in[x+ruggedField*stride], sea: k.in[x+seaField*stride], noise: k.in[x+noiseField*stride],
		wear: max(-k.in[x+soilRow*stride], 0), deposit: max(k.in[x+soilRow*stride], 0),
	}
	s.flooded = min(max(k.in[x+waterRow*stride]-k.in[x+heightRow*stride+1], 0)*k.perDepth, 1)
	s.drifted = k.windblown * past(s.deposit, 0.2, 1/0.3)
	k.heath[x] = s.heath()
	k.meadow[x] = s.meadow()
	k.earth[x] = s.earth()
	k.silt[x] = s.silt()
	k.gravel[x] = s.gravel()
	k.sand[x] = s.sand()
	k.scree[x] = s.scree()
	k.rock[x] = s.rock()
	k.snow[x] = s.snow()
}

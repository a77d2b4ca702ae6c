package step

// surveying returns the Ports of a Surveyor that surveys a small copy of the map, and then runs a refined Op.
func surveying(refined Op) Ports {
	ports := refined.Ports()
	ports.Reach, ports.Scratch = WholeMap, NoScratch
	return ports
}

// renewSoil gives the land a copy of its soil to change, or none if nothing will read it.
func (l *Land) renewSoil(site Site) {
	switch {
	case site.Unread.Has(SoilChannel):
		l.Soil = nil
	case l.Soil == nil:
		l.Soil = site.newRaster()
	default:
		l.Soil = l.Soil.Clone()
	}
}

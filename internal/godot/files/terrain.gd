@tool
extends Node3D
## Land from terrainview, in metres from its north-west corner, with +X east and +Z south.
## Each export replaces this file and its scene, so add your own nodes to a scene that holds this one.

const Parts := preload("terrain_parts.gd")
const WATER_SHADER := preload("terrain_water.gdshader")
## The most of the map's border that an island may have dry.
const ISLAND_BORDER := 0.05

## The map's size, east and south.
@export var extent := Vector2.ONE
@export var sea_level := 0.0
## Carries the sea around an island on to the horizon.
@export var has_ocean := true


func _ready() -> void:
	var best := {score = -INF}
	var dry_border := 0.0
	for tile in $Tiles.get_children():
		dry_border += tile.content.dry_border
		if tile.content.start.score > best.score:
			best = tile.content.start
	# A marker that has been moved stays where it is.
	if not Engine.is_editor_hint() and $Start.position == Vector3.ZERO:
		$Start.position = best.position
		$Start.rotation.y = best.yaw
	if has_ocean and dry_border < ISLAND_BORDER:
		_add_ocean()


func _add_ocean() -> void:
	for tile in $Tiles.get_children():
		tile.water.set_shader_parameter("island", extent)
	var material := Parts.material_of(WATER_SHADER)
	material.set_shader_parameter("is_ocean", true)
	var ocean := Parts.add(self, Node3D.new(), "Ocean")
	var reach := maxf(20 * maxf(extent.x, extent.y), 50000)
	var xs := [-reach, 0.0, extent.x, extent.x + reach]
	var zs := [-reach, 0.0, extent.y, extent.y + reach]
	for row in 3:
		for col in 3:
			if row == 1 and col == 1:
				continue
			var sheet := PlaneMesh.new()
			sheet.size = Vector2(xs[col + 1] - xs[col], zs[row + 1] - zs[row])
			sheet.center_offset = Vector3(xs[col] + sheet.size.x / 2, sea_level, zs[row] + sheet.size.y / 2)
			var node := Parts.add_mesh(ocean, "Sheet%d" % (3 * row + col), sheet, material)
			node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF

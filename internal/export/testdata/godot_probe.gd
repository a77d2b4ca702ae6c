extends SceneTree
## Plays a project's main scene as a test asks, and prints what it finds as one line of JSON.
## Its one argument is the path of the test's questions.

var main: Node
var player: CharacterBody3D
var found := {}


func _initialize() -> void:
	var asked: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]))
	main = load("res://main.tscn").instantiate()
	root.add_child(main)
	player = main.get_node("Player")
	if asked.Picture != "":
		await _photograph(asked.Picture, _vector(asked.Eye), asked.Span)
	else:
		await _wait(40)
		found.Start = _list(player.position)
		found.Stands = player.is_on_floor()
		found.Hits = asked.Rays.map(func(ray): return _cast(_vector(ray[0]), _vector(ray[1])))
		_take_stock()
		await _walk(asked.Route)
	print("found ", JSON.stringify(found))
	quit()


func _vector(list: Array) -> Vector3:
	return Vector3(list[0], list[1], list[2])


func _list(vector: Vector3) -> Array:
	return [vector.x, vector.y, vector.z]


func _wait(steps: int) -> void:
	for step in steps:
		await physics_frame


## Returns the first point of a line that is on anything but the player, or else its end.
func _cast(from: Vector3, to: Vector3) -> Array:
	var query := PhysicsRayQueryParameters3D.create(from, to, 1, [player.get_rid()])
	return _list(root.world_3d.direct_space_state.intersect_ray(query).get("position", to))


func _take_stock() -> void:
	found.Title = ProjectSettings.get_setting("application/config/name")
	found.Spawns = get_nodes_in_group("spawns").map(func(node): return _list(node.global_position))
	found.Biomes = get_nodes_in_group("spawns").map(func(node): return node.get_meta("biome", ""))
	found.Paths = []
	for path in main.find_children("*", "Path3D", true, false):
		found.Paths.append(_list(path.curve.get_point_position(path.curve.point_count - 1)))
	found.Copies = 0
	for node in main.find_children("*", "MultiMeshInstance3D", true, false):
		found.Copies += node.multimesh.instance_count


## Holds W, and turns the player toward each point in turn, for as long as that should take.
func _walk(route: Array) -> void:
	var key := InputEventKey.new()
	key.physical_keycode = KEY_W
	key.pressed = true
	Input.parse_input_event(key)
	found.Reached = []
	for point in route:
		var way := _vector(point) - player.position
		for step in 60 + int(30 * way.length()):
			way = _vector(point) - player.position
			if Vector2(way.x, way.z).length() < 0.1:
				break
			player.rotation.y = atan2(-way.x, -way.z)
			await physics_frame
		found.Reached.append(_list(player.position))


## Saves a picture from straight above, with north up and so many metres from top to bottom.
func _photograph(path: String, eye: Vector3, span: float) -> void:
	var camera := Camera3D.new()
	camera.set_orthogonal(span, 1, 4 * eye.y)
	camera.position = eye
	camera.rotation.x = -PI / 2
	main.add_child(camera)
	await process_frame
	camera.make_current()
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(path)

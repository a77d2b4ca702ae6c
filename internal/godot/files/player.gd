extends CharacterBody3D
## Walks with WASD or the arrows, runs with Shift, jumps with Space, and flies after F.
## The mouse looks around. Escape lets go of it, and a click takes it again.

## Begins at the first marker in the group "player_start", and not where the scene has it.
@export var begins_at_start := true
## In metres a second.
@export var walk_speed := 4.5
@export var run_speed := 14.0
@export var fly_speed := 80.0
@export var jump_speed := 5.0
## Radians for each pixel that the mouse moves.
@export var look_speed := 0.0025

var flies := false

@onready var eyes: Camera3D = $Eyes


func _ready() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	if begins_at_start:
		go_to_start.call_deferred()


func go_to_start() -> void:
	var start := get_tree().get_first_node_in_group("player_start") as Node3D
	if start == null:
		return
	# The marker of a dungeon with small cells is scaled, so that the player fits its doors.
	global_transform = start.global_transform.translated_local(Vector3(0, 0.3, 0))
	velocity = Vector3.ZERO


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		rotate_y(-event.screen_relative.x * look_speed)
		eyes.rotation.x = clampf(eyes.rotation.x - event.screen_relative.y * look_speed, -1.5, 1.5)
	elif event is InputEventMouseButton and event.pressed:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventKey and event.pressed and not event.echo and event.physical_keycode == KEY_F:
		flies = not flies


func _physics_process(delta: float) -> void:
	var right := _held(KEY_D, KEY_RIGHT) - _held(KEY_A, KEY_LEFT)
	var back := _held(KEY_S, KEY_DOWN) - _held(KEY_W, KEY_UP)
	var way := Vector3(right, 0, back).normalized()
	var hurries := Input.is_physical_key_pressed(KEY_SHIFT)
	if flies:
		velocity = eyes.global_basis * way * fly_speed * (4.0 if hurries else 1.0)
	else:
		var rise := velocity.y + get_gravity().y * scale.y * delta
		if is_on_floor():
			rise = jump_speed * scale.y if Input.is_physical_key_pressed(KEY_SPACE) else 0.0
		velocity = global_basis * way * (run_speed if hurries else walk_speed)
		velocity.y = rise
	move_and_slide()
	# One who has walked off the map's edge would fall for ever.
	if not flies and velocity.y < -100.0:
		go_to_start()


func _held(key: Key, other: Key) -> float:
	return float(Input.is_physical_key_pressed(key) or Input.is_physical_key_pressed(other))

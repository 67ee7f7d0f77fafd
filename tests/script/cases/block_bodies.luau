-- The block characters' vocabulary: the tree, joints, the humanoid, tracks, tools and the player.
local function near(got, x, y, z)
	assert((got - vec3(x, y, z)).magnitude < 0.002, tostring(got))
end
local function fails(words, attempt)
	local ok, message = pcall(attempt)
	assert(not ok and string.find(message, words, 1, true), message)
end
local log = {}
local function listen(owner, name)
	owner[name]:connect(function(value) table.insert(log, `{name}:{value}`) end)
end
local function said(words)
	assert(table.concat(log, " ") == words, table.concat(log, " "))
	table.clear(log)
end

local floor = world:add("Part", { name = "floor", size = vec3(99, 1, 99), cframe = cframe(0, -0.5, 0), material = "grass" })
local body = world:add("Character", { name = "guard", animate = false })
local humanoid = body.humanoid

-- Mistakes are named, and leave nothing behind.
fails("walkSpeed", function() return humanoid.walkSped end)
fails("Character", function() world:add("Charater") end)
fails("colour", function() world:add("Part", { name = "half", color = "red" }) end)
assert(world:find("half") == nil)
fails("slopeLimit is 120", function() humanoid.slopeLimit = 120 end)
fails("cannot be assigned", function() humanoid.state = "dead" end)
fails("built in", function() humanoid:destroy() end)
fails("hangs from it", function() body.parent = body.head end)
fails("--resources", function() body.appearance.skin = "../skin.png" end)
fails("one of", function() body.rightArmPose = "sword" end)

-- What was written reads back equal, and a share is held to 1.
humanoid.coyoteTime, humanoid.slopeLimit, body.head.transparency, body.attackTime = 0.15, 50, 0.3, 1.2
assert(humanoid.coyoteTime == 0.15 and humanoid.slopeLimit == 50 and body.head.transparency == 0.3 and body.attackTime == 1)
assert(body.joints.head.part1 == body.head and body.head.overlay.parent == body.head and body.head:isA("Part"))

-- A joint takes a part out of the world and into a hand, and lets it go where it is.
local sword = world:add("Part", { name = "head", size = vec3(0.1, 0.1, 1), cframe = cframe(9, 9, 9) })
local grip = body.joints:add("Joint", { part0 = body.rightArm, part1 = sword, c0 = cframe(0, -0.375, 0) })
body.joints.rightArm.transform = cframe.angles(math.pi / 2, 0, 0)
near(sword.position, 0.375, 1.375, -0.625)
assert(sword.parent == world and world:raycast(vec3(0.375, 5, -0.66), vec3(0, -1, 0)) == sword)
fails("already held", function() body.joints:add("Joint", { part0 = body, part1 = sword }) end)
grip:destroy()
body.position = vec3(10, 0, 0)
near(sword.position, 0.375, 1.375, -0.625)

-- Joints work between parts in no body too.
local blade = world:add("Part")
local hub = world:add("Motor", { part0 = sword, part1 = blade, c1 = cframe(2, 0, 0) })
sword.cframe, hub.transform = cframe(0, 9, 0), cframe.angles(0, 0, math.pi / 2)
near(blade.position, 0, 7, 0)
fails("hangs from", function() world:add("Motor", { part0 = blade, part1 = sword }) end)
sword:destroy()
near(blade.position, 0, 7, 0)
assert(hub.part0 == nil and sword.parent == nil)
fails("destroyed", function() return sword.size end)

-- How a body is displayed says nothing about what a ray can reach.
body.appearance.display = "hidden"
local found, point, distance = world:raycast(vec3(10, 5, 0), vec3(0, -2, 0))
assert(found:isDescendantOf(body) and math.abs(point.y - 2) < 0.05 and math.abs(distance - 3) < 0.05)
assert(world:raycast(vec3(20, 5, 0), vec3(0, -1, 0)) == floor and world:raycast(vec3(20, 5, 0), vec3(0, -1, 0), 4) == nil)

-- The humanoid.
task.wait()
assert(humanoid.floorMaterial == "grass")
for _, name in { "jumping", "freeFalling", "stateChanged", "damaged", "died", "seated" } do
	listen(humanoid, name)
end
humanoid.sit = true
task.wait(0.1)
humanoid.jump = true
task.wait(0.1)
assert(humanoid.floorMaterial == "air" and not humanoid.sit and not humanoid.jump)
said("seated:true stateChanged:seated seated:false jumping:true stateChanged:jumping")
task.wait(1)
said("jumping:false freeFalling:true stateChanged:falling freeFalling:false stateChanged:standing")
humanoid:setStateEnabled("jumping", false)
humanoid.jump = true
humanoid:takeDamage(2.5)
task.wait(0.1)
said("damaged:2.5")
humanoid:moveTo(vec3(10, 0, 5))
humanoid.arrived:wait()
assert(math.abs(body.position.z - 4.5) < 0.2 and humanoid:getState() == "running" and not humanoid.walking)
task.wait(0.5)
table.clear(log)

-- Tracks lie over the pose, under their masks.
local nod = world:add("KeyframeSequence", { mask = "head" })
for time = 0, 1 do
	local frame = nod:add("Keyframe", { time = time })
	frame:add("Pose", { name = "head", cframe = cframe(0, time, 0) }):add("Pose", { name = "torso", cframe = cframe(0, time, 0) })
end
nod:add("Keyframe", { time = 0.25 }):add("KeyframeMarker", { name = "beat", value = "one" })
local track = body.animator:loadAnimation(nod)
track:getMarkerReachedSignal("beat"):connect(function(value) table.insert(log, value) end)
for _, name in { "keyframeReached", "stopped", "ended" } do
	listen(track, name)
end
track:play(0)
task.wait(0.5)
near(body.head.cframe.position, 0, 2.25, 0)
near(body.torso.cframe.position, 0, 1.125, 0)
assert(track.isPlaying and track.length == 1 and body.animator:getPlayingAnimationTracks()[1] == track)
task.wait(1)
said("one keyframeReached:beat stopped:nil ended:nil")
local walk = body.animator:loadAnimation(world:add("Animation", { animationId = "walk" }))
walk:play(0, 1, 0)
task.wait()
assert(walk.looped and math.abs(body.rightLeg.cframe.position.z) > 0.1)
walk:stop(0)
fails("walk", function() body.animator:loadAnimation("wlak") end)
assert(body.animator:loadAnimation("wave").length > 1 and body.animator:loadAnimation("rbxassetid://walk").length ~= walk.length)

-- One tool at a time is in the hand.
local axe, torch = body.backpack:add("Tool", { name = "axe" }), body.backpack:add("Tool", { name = "torch" })
listen(axe, "equipped")
listen(axe, "unequipped")
humanoid:equipTool(axe)
humanoid:equipTool(torch)
task.wait()
said("equipped:nil unequipped:nil")
assert(axe.parent == body.backpack and torch.parent == body)

-- The player outlives the deck under it, and a respawn hands out a new body.
local player, deck = game.players:me(), world:add("Part", { size = vec3(4, 1, 4), cframe = cframe(-9, 0.5, 0) })
player.position = vec3(-9, 1, 0)
for _ = 1, 3 do
	task.wait()
	deck.position += vec3(0, 0, 1)
end
task.wait()
assert(player.parent == deck)
deck:destroy()
task.wait(1)
near(player.position, -9, 0, 3)
game.players.respawnTime = 1
player.humanoid.health = 0
task.wait(0.9)
assert(game.players:me() == player and player.humanoid.state == "dead")
task.wait(0.2)
assert(game.players:me() ~= player and game.players:me().humanoid.health == 20 and player.parent == nil)

body.torso:destroy()
assert(body:find("cape") == nil and body.joints.torso.part1 == nil)
body:destroy()
fails("destroyed", function() track:play() end)
fails("destroyed", function() humanoid:move(vec3(1, 0, 0)) end)
print("done")

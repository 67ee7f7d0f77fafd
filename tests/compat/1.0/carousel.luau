-- A block character climbs onto a carousel, waves as it goes round, and jumps off.
--   sinew run examples/scripts/carousel.luau -o carousel.gif
world:add("Part", { name = "lawn", size = vec3(12, 0.5, 9), cframe = cframe(1, -0.25, 0), color = color(0.45, 0.62, 0.38) })
local deck = world:add("Part", { name = "deck", size = vec3(4, 0.4, 4), cframe = cframe(0, 0.2, 0), color = color(0.85, 0.4, 0.3) })
deck:add("Part", { name = "pole", size = vec3(0.2, 2.4, 0.2), cframe = cframe(0, 1.4, 0), color = color(0.95, 0.85, 0.4) })

-- A body of the script's own is carried by its parent. This one has a tail that joins the walk.
local child = deck:add("Character", { name = "child", cframe = cframe(-1.2, 0.2, 0), scale = 0.6, rightArmPose = "horn" })
local tail = child.torso:add("Part", { name = "tail", size = vec3(0.08, 0.08, 0.5), swing = 0.6, swingSideways = true })
child.joints:add("Motor", { name = "tail", part0 = child.torso, part1 = tail, c0 = cframe(0, -0.2, 0.07), c1 = cframe(0, 0, -0.25) })

local wave = world:add("KeyframeSequence", { name = "wave", looped = true, priority = "action" })
for index, roll in { 2.4, 3, 2.4 } do
	local frame = wave:add("Keyframe", { time = 0.25 * (index - 1) })
	frame:add("Pose", { name = "rightArm", cframe = cframe.angles(0, 0, roll), easing = "sine" })
end

local player = game.players:me()
player.cframe = cframe(5, 0, 0) * cframe.angles(0, math.pi / 2, 0)
player.humanoid:moveTo(vec3(1.3, 0, 0))
player.humanoid.arrived:wait()

local turning = game.stepped:connect(function(seconds)
	deck.cframe *= cframe.angles(0, seconds * math.pi / 2, 0)
	child.moveDistance += 12 * seconds
	child.moveSpeed = 0.6
end)
local waving = player.animator:loadAnimation(wave)
waving:play()
task.wait(4)
print("riding the " .. player.parent.name)

waving:stop()
player.humanoid:moveTo(vec3(5, 0, 1))
task.wait(0.2)
player.humanoid.jump = true
player.humanoid.arrived:wait()
print("back in the " .. player.parent.name)
turning:disconnect()

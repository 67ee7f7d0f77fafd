-- What the tests of Roblox's vocabulary share. A failed expectation is an error at the caller's line.
local expect = {}

function expect.equal(got, want)
	if got ~= want then
		error(`got {got}, want {want}`, 2)
	end
end

local function distance(got, want)
	if typeof(want) == "CFrame" then
		return (got.Position - want.Position).Magnitude + got:AngleBetween(want)
	end
	return if typeof(want) == "Vector3" then (got - want).Magnitude else math.abs(got - want)
end

function expect.near(got, want, tolerance)
	if not (distance(got, want) <= (tolerance or 0.002)) then
		error(`got {got}, want about {want}`, 2)
	end
end

-- The message must have the script's line, and each of the words.
function expect.fails(action, ...)
	local ok, message = pcall(action)
	for _, words in { ".luau:", ... } do
		if ok or not message:find(words, 1, true) then
			error(`want an error with "{words}", got {if ok then "none" else message}`, 2)
		end
	end
end

-- Gives a function that says what the signals have said since it was last called.
function expect.listen(instance, ...)
	local heard = {}
	for _, name in { ... } do
		instance[name]:Connect(function(...)
			local words = { name }
			for i = 1, select("#", ...) do
				local value = select(i, ...)
				table.insert(words, if typeof(value) == "EnumItem" then value.Name else tostring(value))
			end
			table.insert(heard, table.concat(words, " "))
		end)
	end
	return function()
		local said = table.concat(heard, "; ")
		table.clear(heard)
		return said
	end
end

function expect.make(class, properties)
	local instance = Instance.new(class)
	for name, value in properties do
		if name ~= "Parent" then
			instance[name] = value
		end
	end
	instance.Parent = properties.Parent
	return instance
end

function expect.turn(x, y, z)
	return CFrame.Angles(math.rad(x), math.rad(y), math.rad(z))
end

-- A sequence of one second, in which each named part goes from rest to its Transform.
function expect.sequence(transforms)
	local sequence = expect.make("KeyframeSequence", { Loop = false })
	for time = 0, 1 do
		local root = expect.make("Pose", { Name = "HumanoidRootPart", Parent = expect.make("Keyframe", { Time = time, Parent = sequence }) })
		for name, transform in transforms do
			root:AddSubPose(expect.make("Pose", { Name = name, CFrame = CFrame.identity:Lerp(transform, time) }))
		end
	end
	return sequence
end

function expect.load(animator, clip)
	local id = if type(clip) == "string" then clip else game:GetService("AnimationClipProvider"):RegisterAnimationClip(clip)
	return animator:LoadAnimation(expect.make("Animation", { AnimationId = id }))
end

function expect.hold(track, time)
	track:Play(0, 1, 0)
	track.TimePosition = time
	task.wait(0.05)
	return track
end

return expect

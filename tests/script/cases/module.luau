-- The sinew module, on R15.
assert(require("@sinew") == sinew)
local character = game.Players.LocalPlayer.Character
local humanoid, head, hand = character.Humanoid, character.Head, character.RightHand
local function near(got, want, tolerance)
	assert((if type(got) == "number" then math.abs(got - want) else (got - want).Magnitude) <= tolerance, `{got}, not {want}`)
end
local function fails(words, ...)
	local ok, message = pcall(...)
	assert(not ok and message:find(words, 1, true), message)
end
local function angleOf(motor) return (select(2, motor.Transform:ToAxisAngle())) end

local ball = Instance.new("Part", workspace)
ball.Anchored, ball.CanCollide, ball.Position = true, false, head.Position + Vector3.new(30, 0, -30)
local look = sinew.lookAt(character, { target = ball, smoothing = 0.02 })
task.wait(0.5)
near(head.CFrame.LookVector, Vector3.new(1, 0, -1).Unit, 0.03)
ball.Position = head.Position + Vector3.new(-30, 0, -30)
task.wait(0.5)
near(head.CFrame.LookVector, Vector3.new(-1, 0, -1).Unit, 0.03)
look:Destroy()
task.wait(0.1)
near(head.CFrame.LookVector, -Vector3.zAxis, 1e-4)
fails("has been removed", function() look.Target = ball end)

local reach = sinew.ik(character, { limb = "RightArm" })
reach.Target = character.RightUpperArm.Position + Vector3.new(0, 0.5, -1.1)
task.wait(0.5)
near((hand.CFrame * hand.RightWrist.C1).Position, reach.Target, 0.05)
reach:AdjustWeight(0, 0.1)
task.wait(0.2)
near(angleOf(character.RightUpperArm.RightShoulder), 0, 1e-3)
reach:Destroy()

local step = Instance.new("Part", workspace)
step.Anchored, step.Size, step.Position = true, Vector3.new(0.8, 0.5, 2), Vector3.new(0.55, 0.25, 0)
local feet = sinew.feet(character)
task.wait(0.5)
near(character.RightFoot.Position.Y - character.LeftFoot.Position.Y, 0.5, 0.05)
feet:Destroy()
step:Destroy()

local tail = Instance.new("Part")
tail.Name, tail.Size, tail.Parent = "Tail", Vector3.new(0.3, 0.3, 2), character
local motor = Instance.new("Motor6D", tail)
motor.Part0, motor.Part1, motor.C0, motor.C1 = character.LowerTorso, tail, CFrame.new(0, 0, 0.5), CFrame.new(0, 0, -1)
local level = tail.Position.Y
local chain = sinew.chain(character, { first = tail, tip = Vector3.new(0, 0, 2), stiffness = 5 })
local breath = sinew.breathing(character, { rate = 0.25, depth = 0.1 })
task.wait(1)
assert(tail.Position.Y < level - 0.5)
near(angleOf(character.UpperTorso.Waist), 0.1, 0.02)
chain:Destroy()
breath:Destroy()
tail:Destroy()

-- A mask keeps a track to the arm, and the recording of that plays back the same.
local recording = sinew.record({ rate = 60 })
local wave = sinew.play(character, "rbxassetid://walk", { mask = "RightUpperArm", fade = 0 })
task.wait(0.25)
local swing = character.RightUpperArm.RightShoulder.Transform
assert(angleOf(character.RightUpperArm.RightShoulder) > 0.05 and angleOf(character.LeftUpperLeg.LeftHip) < 1e-3)
local clip = recording:Stop("Swing")
near(recording.Length, 0.25, 1e-6)
wave:Stop(0)
local replay = sinew.play(character, clip, { time = 0.25, speed = 0, fade = 0 })
task.wait(0.1)
near(character.RightUpperArm.RightShoulder.Transform.UpVector, swing.UpVector, 0.01)
local added = sinew.play(character, clip, { time = 0.25, speed = 0, fade = 0, additive = true })
task.wait(0.1)
near(character.RightUpperArm.RightShoulder.Transform.UpVector, (swing * swing).UpVector, 0.02)
added:Stop(0)
replay.Speed = 1
task.wait(0.5)
assert(not replay.IsPlaying and replay.Weight == 0)

for _, path in { "swing.rbxm", "swing.glb" } do
	sinew.save(clip, path)
	assert(sinew.load(path).Swing:IsA("AnimationClip"), path)
end

local changes = {}
local machine = sinew.stateMachine(character, {
	states = {
		{ name = "rest", clip = "rbxassetid://idle" },
		{ name = "move", x = "pace", points = { { clip = "rbxassetid://walk", x = 1 }, { clip = "rbxassetid://run", x = 2 } } },
		{ name = "hit", clip = "rbxassetid://attack", looped = false },
	},
	transitions = {
		{ from = "rest", to = "move", when = { "pace > 0.5", "not tired" } },
		{ to = "hit", trigger = "hit" },
		{ from = "hit", to = "rest", exitTime = 1 },
	},
})
machine.StateChanged:Connect(function(state, former) table.insert(changes, `{former}>{state}`) end)
machine:Set("pace", 1.5)
task.wait(0.1)
machine:Set("tired", true)
machine:Trigger("hit")
task.wait(3)
assert(table.concat(changes, " ") == "rest>move move>hit hit>rest" and machine:Get("pace") == 1.5, table.concat(changes, " "))
fails('"pace"', machine.Set, machine, "pase", 1)
machine:Destroy()

local legs = sinew.locomotion(character)
humanoid:Move(-Vector3.zAxis)
task.wait(0.5)
assert(legs.State == "walk")
near(legs:Get("speed"), 16, 0.1)
humanoid:Move(Vector3.zero)
humanoid.Jump = true
task.wait(0.15)
assert(legs.State == "jump", legs.State)
task.wait(1.5)
assert(legs.State == "idle")
legs:Destroy()

fails('smothing is not a valid option; the nearest are "smoothing"', sinew.lookAt, character, { smothing = 1 })
fails("the option weight must be a number", sinew.ik, character, { weight = "1" })
fails('the nearest are "LeftArm"', sinew.ik, character, { limb = "LeftAm" })
fails("a point must be", sinew.lookAt, character, { target = humanoid })
fails("is not a condition", sinew.stateMachine, character, { states = { { name = "a" } }, transitions = { { to = "a", when = "x >= 1" } } })
fails("must be a list", sinew.stateMachine, character, { states = { a = {} } })
fails("is outside the script's folder", sinew.save, clip, "/swing.rbxm")
fails("no such file", sinew.load, "absent.rbxm")

-- Layers outlive their character harmlessly.
local orphan = sinew.locomotion(character)
character:Destroy()
task.wait(0.1)
orphan:Destroy()
print("done")

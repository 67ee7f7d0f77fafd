-- What the corpus's scripts leave out of a track's life, and curves.
local expect = require("./expect")
local equal, near, fails, listen, make, turn = expect.equal, expect.near, expect.fails, expect.listen, expect.make, expect.turn

local character = game.Players.LocalPlayer.Character
local animator, neck = character.Humanoid.Animator, character.Head.Neck
local sequence = expect.sequence({ Head = turn(0, 80, 0) })
make("Keyframe", { Name = "Half", Time = 0.5, Parent = sequence })
local track = expect.load(animator, sequence)
local heard = listen(track, "KeyframeReached", "Stopped", "Ended", "DidLoop")
equal(track:GetTimeOfKeyframe("Half"), 0.5)
fails(function() track:GetTimeOfKeyframe("Whole") end, "Whole")
fails(function() track.Speed = 2 end, "read only")
fails(function() track:Play(0 / 0) end, "finite")
fails(function() expect.load(character:Clone().Humanoid, sequence) end, "not in the workspace")

track:Play(0, 1, -1)
equal(track.TimePosition, 1)
task.wait(1.15)
equal(heard(), "KeyframeReached Half; Stopped")
near(track.WeightCurrent, 0.5, 0.1)
task.wait(0.3)
equal(heard(), "Ended")

track:Play(0)
task.wait(0.25)
track:Stop(0.5)
local frozen = track.TimePosition
track:Stop(0)
track:AdjustWeight(1, 0)
task.wait(0.3)
equal(track.TimePosition, frozen)
near(track.WeightCurrent, 0.4, 0.05)
track:Play(0)
equal(#animator:GetPlayingAnimationTracks(), 1)
equal(heard(), "Stopped")

-- A track plays on while the body changes under it, and takes up a joint that appears.
local tailTrack = expect.hold(expect.load(animator, expect.sequence({ Tail = turn(40, 0, 0), Head = CFrame.identity })), 1)
local tail = make("Part", { Name = "Tail", Parent = character })
local motor = make("Motor6D", { Part0 = character.LowerTorso, Part1 = tail, Parent = tail })
task.wait()
near(motor.Transform, turn(40, 0, 0))
assert(track.IsPlaying and track.TimePosition > 0.05)
tailTrack:Destroy()
track:Play(0, 0)
neck.Transform = turn(30, 0, 0)
task.wait(0.05)
near(neck.Transform, CFrame.identity)
equal(motor.Transform, CFrame.identity)

do -- Stop and then Destroy, as the Animate script does, still fades.
	local fading = expect.hold(expect.load(animator, expect.sequence({ LeftHand = turn(80, 0, 0) })), 1)
	fading:Stop(0.2)
	fading:Destroy()
	task.wait(0.1)
	near(character.LeftHand.LeftWrist.Transform, turn(40, 0, 0), 0.15)
	task.wait(0.15)
	equal(character.LeftHand.LeftWrist.Transform, CFrame.identity)
end

local Mode = Enum.KeyInterpolationMode
local clip = make("CurveAnimation", {})
local folder = make("Folder", { Name = "Head", Parent = clip })
local lift, nod = make("Vector3Curve", { Name = "Position", Parent = folder }), make("RotationCurve", { Name = "Rotation", Parent = folder })
local curve = lift:Y()
equal(curve:GetValueAtTime(0), nil)
for _, key in { { 2, 1 }, { 0, 0 }, { 0.5, 9 }, { 1.2, 0.8 }, { 0.5, 0.2 } } do
	curve:InsertKey(FloatCurveKey.new(key[1], key[2], Mode.Cubic))
	nod:InsertKey(RotationCurveKey.new(key[1], turn(key[2] * 60, 0, 0), Mode.Cubic))
end
equal(curve.Length, 4)
equal(table.concat(curve:GetKeyIndicesAtTime(1), " "), "2 3")
equal(curve:GetKeyAtIndex(2).RightTangent, nil)
fails(function() curve:GetKeyAtIndex(5) end, "has 4")
fails(function() curve:SetKeys({ FloatCurveKey.new(0, 0), 3 }) end, "FloatCurveKey")
track:Stop(0)
local curved = expect.load(animator, clip)
for _, time in { 0.2, 0.8, 1.7 } do
	expect.hold(curved, time)
	near(neck.Transform, nod:GetValueAtTime(time) + Vector3.yAxis * lift:GetValueAtTime(time)[2], 0.004)
	near(curve:Clone():GetValueAtTime(time), curve:GetValueAtTime(time), 1e-4)
end
equal(curve:RemoveKeyAtIndex(2, 9), 3)

local markers = make("MarkerCurve", {})
markers:InsertMarkerAtTime(1, "right")
markers:InsertMarkerAtTime(0.5, "left")
equal(markers:Clone():GetMarkers()[2].Value, "right")

local provider = game:GetService("KeyframeSequenceProvider")
assert(#provider:GetKeyframeSequenceAsync("rbxassetid://wave"):GetDescendants() > 10)
fails(function() provider:GetKeyframeSequenceAsync(42) end, '--asset "rbxassetid://42=FILE"')

print("done")

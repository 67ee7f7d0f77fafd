--!strict
-- A right cross, from a table of angles.
--     sinew run punch.luau -o punch.gif --export punch.rbxm

-- Degrees about X, Y and Z, by the name of the part that turns. On R15, +X swings an arm or a leg forward,
-- bends an elbow and leans the torso back; -X bends a knee; +Y turns to the left.
type Angles = { [string]: { number } }
type Key = { time: number, easing: Enum.PoseEasingDirection, drop: number, angles: Angles, marker: string? }

local GUARD: Angles = {
	LowerTorso = { 0, -20, 0 }, UpperTorso = { -6, -5, 0 }, Head = { 0, 25, 0 },
	RightUpperArm = { 25, 15, 0 }, RightLowerArm = { 115, 0, 0 },
	LeftUpperArm = { 45, -10, 0 }, LeftLowerArm = { 100, 0, 0 },
	LeftUpperLeg = { 32, 10, -5 }, LeftLowerLeg = { -30, 0, 0 }, LeftFoot = { -2, 0, 5 },
	RightUpperLeg = { -2, 0, 5 }, RightLowerLeg = { -28, 0, 0 }, RightFoot = { 30, 0, -5 },
}

local function guardWith(changes: Angles): Angles
	local angles = table.clone(GUARD)
	for name, degrees in changes do
		angles[name] = degrees
	end
	return angles
end

local WIND_UP = guardWith({
	UpperTorso = { 0, -28, 0 }, Head = { 0, 48, 0 }, RightUpperArm = { -10, 0, 15 }, RightLowerArm = { 125, 0, 0 },
})
local STRIKE = guardWith({
	UpperTorso = { -12, 52, 0 }, Head = { 8, -32, 0 }, RightUpperArm = { 100, 0, 22 }, RightLowerArm = { 0, 0, 0 },
	LeftUpperArm = { 10, -10, 0 }, LeftLowerArm = { 125, 0, 0 },
})

local Direction = Enum.PoseEasingDirection
local KEYS: { Key } = {
	{ time = 0, easing = Direction.InOut, drop = 0.14, angles = GUARD },
	{ time = 0.3, easing = Direction.In, drop = 0.14, angles = WIND_UP },
	{ time = 0.45, easing = Direction.Out, drop = 0.16, angles = STRIKE, marker = "Hit" },
	{ time = 0.6, easing = Direction.InOut, drop = 0.16, angles = STRIKE },
	{ time = 1, easing = Direction.InOut, drop = 0.14, angles = GUARD },
}

local character = game:GetService("Players").LocalPlayer.Character

-- Poses nest as the rig's parts do. One that is not in the table gets Weight 0, which leaves its joint to other tracks.
local function poseFor(part: BasePart, key: Key): Pose
	local pose = Instance.new("Pose")
	local degrees = key.angles[part.Name]
	pose.Name, pose.Weight = part.Name, if degrees then 1 else 0
	pose.EasingStyle, pose.EasingDirection = Enum.PoseEasingStyle.CubicV2, key.easing
	if degrees then
		local drop = if part.Name == "LowerTorso" then key.drop else 0
		pose.CFrame = CFrame.new(0, -drop, 0) * CFrame.Angles(math.rad(degrees[1]), math.rad(degrees[2]), math.rad(degrees[3]))
	end
	for _, joint in part:GetJoints() do
		if joint:IsA("Motor6D") and joint.Part0 == part then
			pose:AddSubPose(poseFor(joint.Part1, key))
		end
	end
	return pose
end

local sequence = Instance.new("KeyframeSequence")
sequence.Name, sequence.Loop, sequence.Priority = "Punch", false, Enum.AnimationPriority.Action
for _, key in KEYS do
	local keyframe = Instance.new("Keyframe")
	keyframe.Time = key.time
	keyframe:AddPose(poseFor(character.HumanoidRootPart, key))
	if key.marker then
		local marker = Instance.new("KeyframeMarker")
		marker.Name = key.marker
		keyframe:AddMarker(marker)
	end
	sequence:AddKeyframe(keyframe)
end

local animation = Instance.new("Animation")
animation.AnimationId = game:GetService("KeyframeSequenceProvider"):RegisterKeyframeSequence(sequence)
local track = character.Humanoid.Animator:LoadAnimation(animation)
track:Play(0)
track:GetMarkerReachedSignal("Hit"):Wait()
task.wait() -- The parts move later in the frame than markers fire.
print(("the fist lands %.1f studs ahead"):format(-character.RightHand.Position.Z))

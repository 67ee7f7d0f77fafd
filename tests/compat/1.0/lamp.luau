--!strict
-- A rig of your own, a desk lamp, made of parts and motors. A CurveAnimation nods it, and a tween lights its bulb.
--     sinew run lamp.luau -o lamp.gif --export lamp.rbxm

game:GetService("Players").LocalPlayer.Character:Destroy()

local lamp = Instance.new("Model")
lamp.Name = "Lamp"

-- Each part stands on the top of the last, and turns about that point.
local function stack(name: string, size: Vector3, color: string, below: BasePart?): Part
	local part = Instance.new("Part")
	part.Name, part.Size, part.Color, part.Parent = name, size, Color3.fromHex(color), lamp
	if below then
		local motor = Instance.new("Motor6D")
		motor.Part0, motor.Part1 = below, part
		motor.C0, motor.C1 = CFrame.new(0, below.Size.Y / 2, 0), CFrame.new(0, -size.Y / 2, 0)
		motor.Parent = part
	else
		part.Anchored, part.Position = true, Vector3.new(0, size.Y / 2, 0)
	end
	return part
end

local base = stack("Base", Vector3.new(2, 0.3, 2), "39404f")
local lower = stack("Lower", Vector3.new(0.3, 2.2, 0.3), "d9534a", base)
local upper = stack("Upper", Vector3.new(0.26, 2, 0.26), "d9534a", lower)
local shade = stack("Shade", Vector3.new(1.2, 1, 1.2), "39404f", upper)
local bulb = stack("Bulb", Vector3.one * 0.7, "8d8d80", shade)
bulb.Shape = Enum.PartType.Ball
bulb.Motor6D.C1 = CFrame.identity
lamp.PrimaryPart, lamp.Parent = base, workspace

-- Seconds, and degrees about X.
local SWINGS: { { name: string, keys: { { number } } } } = {
	{ name = "Lower", keys = { { 0, 25 }, { 0.7, 45 }, { 1.3, 5 }, { 2, 25 } } },
	{ name = "Upper", keys = { { 0, -70 }, { 0.8, -115 }, { 1.4, -30 }, { 2, -70 } } },
	{ name = "Shade", keys = { { 0, -70 }, { 0.9, -20 }, { 1.5, -100 }, { 2, -70 } } },
}

local clip = Instance.new("CurveAnimation")
clip.Name, clip.Loop = "Nod", false
local parent: Instance = clip
for _, swing in SWINGS do
	local folder, rotation = Instance.new("Folder"), Instance.new("EulerRotationCurve")
	folder.Name, folder.Parent = swing.name, parent
	rotation.Name, rotation.Parent = "Rotation", folder
	for _, key in swing.keys do
		rotation:X():InsertKey(FloatCurveKey.new(key[1], math.rad(key[2]), Enum.KeyInterpolationMode.Cubic))
	end
	parent = folder
end

local animation = Instance.new("Animation")
animation.AnimationId = game:GetService("AnimationClipProvider"):RegisterAnimationClip(clip)
local animator = Instance.new("Animator", Instance.new("AnimationController", lamp))
animator:LoadAnimation(animation):Play(0)

local glow = game:GetService("TweenService"):Create(bulb, TweenInfo.new(1), { Color = Color3.fromHex("ffe14d") })
glow:Play()
print(glow.Completed:Wait().Name)

--!strict
-- A guard with a sword walks up a ramp, jumps off it and strikes. The Humanoid's signals pick the clips.
--     sinew run patrol.luau --seconds 3.5 -o patrol.gif

local character = game:GetService("Players").LocalPlayer.Character
local humanoid: Humanoid = character.Humanoid

local function load(name: string, priority: Enum.AnimationPriority): AnimationTrack
	local animation = Instance.new("Animation")
	animation.AnimationId = "rbxassetid://" .. name
	local track = humanoid.Animator:LoadAnimation(animation)
	track.Priority = priority
	return track
end

local Priority = Enum.AnimationPriority
local idle, walk, fall = load("idle", Priority.Idle), load("walk", Priority.Movement), load("fall", Priority.Movement)
local attack = load("attack", Priority.Action)
local WALK_CLIP_SPEED = 4

idle:Play(0)
humanoid.Running:Connect(function(speed: number)
	if speed < 0.5 then
		walk:Stop(0.2)
	elseif not walk.IsPlaying then
		walk:Play(0.15)
	end
	walk:AdjustSpeed(speed / WALK_CLIP_SPEED)
end)
humanoid.FreeFalling:Connect(function(active: boolean)
	if active then
		walk:Stop(0.1)
		fall:Play(0.1)
	else
		fall:Stop(0.1)
	end
end)

local ramp = Instance.new("WedgePart")
ramp.Anchored, ramp.Size, ramp.Color = true, Vector3.new(4, 1.5, 6), Color3.fromHex("8a93a6")
ramp.CFrame = CFrame.new(0, 0.75, -5) * CFrame.Angles(0, math.pi, 0)
ramp.Parent = workspace

local sword = Instance.new("Tool")
local handle = Instance.new("Part")
handle.Name, handle.Size, handle.Color = "Handle", Vector3.new(0.15, 3.5, 0.4), Color3.fromHex("66738a")
handle.Parent = sword
sword.Grip = CFrame.new(0, -1.3, 0)
sword.Activated:Connect(function()
	attack:Play()
end)
humanoid:EquipTool(sword)

humanoid.WalkSpeed = 6
humanoid:MoveTo(Vector3.new(0, 0, -7.5))
humanoid.MoveToFinished:Wait()
humanoid.JumpPower, humanoid.Jump = 40, true
humanoid:MoveTo(Vector3.new(0, 0, -12))
humanoid.MoveToFinished:Wait()
sword:Activate()
attack.Ended:Wait()
idle:Stop()
print(("on guard at z = %.0f"):format(character.HumanoidRootPart.Position.Z))

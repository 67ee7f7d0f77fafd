-- Walking, states, tools and descriptions.
local expect = require("./expect")
local equal, near, listen, make, turn = expect.equal, expect.near, expect.listen, expect.make, expect.turn

local players = game:GetService("Players")
local character = players.LocalPlayer.Character
local humanoid, root = character.Humanoid, character.HumanoidRootPart
equal(humanoid.FloorMaterial, Enum.Material.Plastic)
local speeds = {}
humanoid.Running:Connect(function(speed) table.insert(speeds, speed) end)

make("Part", { Anchored = true, Material = Enum.Material.Wood, Size = Vector3.new(4, 1, 4), Position = Vector3.new(8, 0.5, 0), Parent = workspace })
humanoid:MoveTo(Vector3.new(8, 0, 0))
equal(humanoid.MoveToFinished:Wait(), true)
task.wait(0.2)
near(root.CFrame, CFrame.new(8, 4, 0) * turn(0, -90, 0), 0.6)
equal(humanoid.FloorMaterial, Enum.Material.Wood)
near(math.max(table.unpack(speeds)), 16, 0.1)
equal(speeds[#speeds], 0)

local heard = listen(humanoid, "StateChanged", "Jumping", "FreeFalling", "HealthChanged", "Died")
local peak, start = 0, root.Position.Y
humanoid.Jump = true
for _ = 1, 45 do
	task.wait()
	peak = math.max(peak, root.Position.Y - start)
end
near(peak, 50 ^ 2 / (2 * workspace.Gravity), 0.15)
equal(heard(), "Jumping true; StateChanged Running Jumping; Jumping false; FreeFalling true; StateChanged Jumping Freefall; "
	.. "FreeFalling false; StateChanged Freefall Landed; StateChanged Landed Running")

character:PivotTo(CFrame.new(0, 3, 30))
make("Part", { Anchored = true, Size = Vector3.new(20, 10, 1), Position = Vector3.new(0, 5, 25), Parent = workspace })
humanoid:MoveTo(Vector3.zero)
equal(humanoid.MoveToFinished:Wait(), false)
near(root.Position, Vector3.new(0, 3, 26.5), 0.1)
root.Anchored = true
root.CFrame += Vector3.yAxis * 5
task.wait(0.1)
near(root.Position.Y, 8, 0.05)
root.Anchored = false
task.wait(0.5)
near(root.Position.Y, 3, 0.05)

local tools = {}
for i = 1, 2 do
	tools[i] = make("Tool", { Grip = CFrame.new(0, -1, 0), Parent = players.LocalPlayer.Backpack })
	make("Part", { Name = "Handle", Parent = tools[i] })
end
local fromTool = listen(tools[1], "Equipped", "Unequipped", "Activated")
humanoid:EquipTool(tools[1])
near(tools[1].Handle.CFrame * tools[1].Grip, character.RightHand.RightGripAttachment.WorldCFrame)
tools[1]:Activate()
humanoid:EquipTool(tools[2])
equal(fromTool(), "Equipped; Activated; Unequipped")
equal(tools[1].Parent, players.LocalPlayer.Backpack)
equal(character.RightHand.RightGrip.Part1, tools[2].Handle)
local hat = make("Accessory", {})
local seat = make("Attachment", { Name = "HatAttachment", Parent = make("Part", { Name = "Handle", Parent = hat }) })
humanoid:AddAccessory(hat)
humanoid.HeadScale.Value = 2
near(character.Head.Size, Vector3.new(4, 2, 2))
near(seat.WorldCFrame, character.Head.HatAttachment.WorldCFrame)

local description = make("HumanoidDescription", { BodyTypeScale = 0, HeightScale = 0.5, LeftArmColor = Color3.new(1, 0, 0) })
local npc = players:CreateHumanoidModelFromDescription(description, Enum.HumanoidRigType.R15)
npc:MoveTo(Vector3.new(-20, 6, 0))
npc.Parent = workspace
task.wait(0.5)
near(npc.HumanoidRootPart.Position, Vector3.new(-20, 1.5, 0), 0.05)
equal(npc.LeftHand.Color, Color3.new(1, 0, 0))
equal(npc.RightHand.Color, character.RightHand.Color)

heard()
humanoid:TakeDamage(30)
humanoid.Health -= 100
equal(heard(), "HealthChanged 70; HealthChanged 0; StateChanged Running Dead; Died")

print("done")

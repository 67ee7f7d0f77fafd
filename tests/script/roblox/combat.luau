-- What a fight needs round its animations: keys, remotes, hitboxes and effects.
local expect = require("./expect")
local equal, near, fails, make = expect.equal, expect.near, expect.fails, expect.make
local player = game.Players.LocalPlayer
local character = player.Character
local root = character.HumanoidRootPart

do -- Values.
	equal(tostring(Vector2.new(3, 4) * 2 - Vector2.one), "5, 7")
	near(Vector2.new(3, 4).Unit.Y, 0.8)
	near(Vector2.yAxis:Angle(Vector2.xAxis, true), -math.pi / 2)
	equal(type(Vector3.one), "vector")
	equal(vector.normalize(Vector3.new(0, 2, 0)).Magnitude, 1)
	equal(Ray.new(Vector3.zero, Vector3.new(0, 0, -5)):Distance(Vector3.new(3, 0, -9)), 3)
	equal(BrickColor.Red().Name, "Bright red")
	equal(typeof(BrickColor.random()), "BrickColor")
	equal(NumberSequence.new(1, 3), NumberSequence.new({ NumberSequenceKeypoint.new(0, 1), NumberSequenceKeypoint.new(1, 3) }))
	fails(function() NumberSequence.new({ NumberSequenceKeypoint.new(0, 1), 5 }) end, "from time 0 to time 1")
	fails(function() NumberRange.new(2, 1) end, "below its Min")
	local value, velocity = 0, 0
	for _ = 1, 30 do
		value, velocity = game.TweenService:SmoothDamp(value, 10, velocity, 0.5, math.huge, 1 / 60)
	end
	near(value, 10 - 30 * math.exp(-2))
end

do -- Effects keep their properties through a file, set or not.
	local folder, fade = Instance.new("Folder"), ColorSequence.new(Color3.new(1, 0, 0), Color3.new(0, 0, 1))
	make("ParticleEmitter", { Color = fade, Speed = NumberRange.new(1, 2), SpreadAngle = Vector2.one, Parent = folder }):Emit(5)
	make("ParticleEmitter", { Name = "Plain", Parent = folder })
	folder:SetAttribute("Reach", NumberRange.new(2, 3))
	folder:SetAttribute("Aim", Vector2.yAxis)
	for _, path in { "effects.rbxm", "effects.rbxmx" } do
		sinew.save(folder, path)
		local loaded = sinew.load(path).Folder
		equal(loaded.ParticleEmitter.Color.Keypoints[2].Value, Color3.new(0, 0, 1))
		equal(loaded.ParticleEmitter.Speed.Max + loaded.ParticleEmitter.SpreadAngle.Y, 3)
		equal(loaded.Plain.Color, ColorSequence.new(Color3.new(1, 1, 1)))
		equal(loaded.Plain.Speed, NumberRange.new(5))
		equal(loaded:GetAttribute("Reach").Max + loaded:GetAttribute("Aim").Y, 4)
	end
	local sound = make("Sound", { SoundId = "step", Parent = root })
	sound:Play()
	equal(sound.IsPlaying, true)
	equal(sound.Ended:Wait(), "step")
	equal(sound.IsPlaying, false)
end

do -- Messages.
	local event, call = Instance.new("RemoteEvent"), Instance.new("RemoteFunction")
	local heard = expect.listen(event, "OnServerEvent", "OnClientEvent")
	event:FireServer("punch")
	event:FireClient(player, 2)
	equal(heard(), "OnServerEvent Player1 punch; OnClientEvent 2")
	fails(function() call:InvokeServer() end, "OnServerInvoke")
	call.OnServerInvoke = function(who, number)
		task.wait()
		return who.Name, number + 1
	end
	equal(table.concat({ call:InvokeServer(1) }, " "), "Player1 2")
end

do -- Input.
	local input, actions, said = game:GetService("UserInputService"), game:GetService("ContextActionService"), {}
	local connection = input.InputBegan:Connect(function(object, taken)
		table.insert(said, `{object.KeyCode.Name} {object.UserInputType.Name} {taken}`)
	end)
	actions:BindAction("Roll", function(name, state) table.insert(said, `{name} {state.Name}`) end, false, Enum.KeyCode.Q)
	sinew.press(Enum.KeyCode.Q, 0.05)
	equal(input:IsKeyDown(Enum.KeyCode.Q), true)
	task.wait(0.1)
	equal(input:IsKeyDown(Enum.KeyCode.Q), false)
	actions:UnbindAction("Roll")
	sinew.press("Q")
	equal(table.concat(said, "; "), "Roll Begin; Q Keyboard true; Roll End; Q Keyboard false")
	connection:Disconnect()
	local tool = make("Tool", { Parent = character })
	local used, chatted = expect.listen(tool, "Activated"), expect.listen(player, "Chatted")
	sinew.press(Enum.UserInputType.MouseButton1)
	sinew.chat("/e wave")
	equal(`{used()}, {chatted()}`, "Activated, Chatted /e wave")
end

do -- A swing touches what it passes through, once, and never its own body.
	local post = make("Part", { Name = "Post", Anchored = true, Size = Vector3.one / 2, Position = Vector3.new(1.5, 3.8, -1.7), Parent = workspace })
	local heard = expect.listen(character.RightHand, "Touched", "TouchEnded")
	local swing = expect.load(character.Humanoid.Animator, expect.sequence({ RightUpperArm = expect.turn(170, 0, 0) }))
	swing:Play(0)
	swing.Stopped:Wait()
	equal(heard(), "Touched Post; TouchEnded Post")

	local params = OverlapParams.new()
	params.FilterDescendantsInstances = { character }
	local rod = CFrame.new(0.5, 3.8, -0.7)
	equal(workspace:GetPartBoundsInBox(rod * expect.turn(0, -45, 0), Vector3.new(0.1, 0.1, 4), params)[1], post)
	equal(#workspace:GetPartBoundsInBox(rod * expect.turn(0, 45, 0), Vector3.new(0.1, 0.1, 4), params), 0)
	equal(#workspace:GetPartBoundsInRadius(post.Position + Vector3.xAxis, 0.7, params), 0)
	equal(#workspace:GetPartBoundsInRadius(post.Position + Vector3.xAxis, 0.8, params), 1)
	params.FilterType, params.MaxParts = Enum.RaycastFilterType.Include, 2
	equal(#workspace:GetPartsInPart(root, params), 2)
	local part, point = workspace:FindPartOnRay(Ray.new(root.Position, Vector3.new(0, -9, 0)), character)
	equal(part, workspace.Baseplate)
	near(point, Vector3.zero)
	equal(workspace:FindPartOnRayWithWhitelist(Ray.new(root.Position, Vector3.new(0, -9, 0)), { post }), nil)
	root:ApplyImpulse(Vector3.yAxis * 30 * root.AssemblyMass)
	near(root.AssemblyLinearVelocity.Y, 30)
end

do -- A rig that arrives by itself works at once, and still joins what comes later.
	character.Archivable = true
	local first = character:Clone()
	first.Parent = workspace
	first:PivotTo(CFrame.new(10, 3, 0))
	local second = character:Clone()
	second.Head.Neck:Destroy()
	second.Humanoid:BuildRigFromAttachments()
	equal(second.Head.Neck.Part0, second.UpperTorso)
	local weld = make("Weld", { Part0 = first.HumanoidRootPart, Part1 = second.HumanoidRootPart, C0 = CFrame.new(5, 0, 0), Parent = first })
	equal(weld.Active, false)
	second.Parent = workspace
	near(second.Head.Position.X, 15)
	local track = expect.load(first.Humanoid.Animator, expect.sequence({ Head = expect.turn(0, 80, 0) }))
	track:Play(0)
	first.Humanoid.Animator:StepAnimations(0.5)
	near(first.Head.Orientation.Y, 40, 0.1)
end
print("done")

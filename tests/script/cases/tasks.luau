-- The scheduler and the clock.
local log = {}
local function note(word) table.insert(log, word) end
local function said(words)
	assert(table.concat(log, " ") == words, table.concat(log, " "))
	table.clear(log)
end

task.delay(0.012, note, "later")
task.delay(0.011, note, "sooner")
task.defer(function() task.defer(note, "again") note("deferred") end)
task.spawn(note, "now")
task.cancel(task.defer(note, "cancelled"))
task.cancel(task.delay(1e9, note, "cancelled"))
said("now")
assert(task.wait(0.1) == 0.1 and os.clock() == 0.1 and time() == 0.1)
said("deferred again sooner later")

-- Waits end in order of time, and of asking.
math.randomseed(3)
local last, ended = 0, 0
for i = 1, 200 do
	local frames = math.random(20)
	task.delay(frames / 60, function()
		assert(frames * 1000 + i > last and math.round((os.clock() - 0.1) * 60) == frames)
		last, ended = frames * 1000 + i, ended + 1
	end)
end
task.wait(0.5)
assert(ended == 200)

for _, seconds in { 0, -1, 0 / 0 } do assert(math.abs(task.wait(seconds) - 1 / 60) < 1e-9) end
assert(math.abs(wait() - 1 / 30) < 1e-9)

local main = coroutine.running()
task.defer(main, "a", nil, nil)
assert(select("#", coroutine.yield()) == 3)
assert(not pcall(task.spawn, main) and not pcall(task.cancel, main) and not pcall(task.spawn, 1))
assert(select(2, pcall(table.sort, { 1, 2 }, function() task.wait(5) end)):find("nothing can yield"))
assert(select(2, pcall(function() return task.wiat end)):find('the nearest are "wait"'))
print("done")

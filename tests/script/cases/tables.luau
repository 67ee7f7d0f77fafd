-- The order of iteration, frozen tables and sorting.
local function keys(...)
	local list = {}
	for key in ... do table.insert(list, key) end
	return list
end
local function same(a, b)
	for i = 1, math.max(#a, #b) do assert(a[i] == b[i], `item {i}: {a[i]}, not {b[i]}`) end
end
local function byHand(t) return function(_, key) return next(t, key) end end

local upvalue = 0
local order = { 1, 2, 4, 1e12, -1, 0, 0.5, "", "a", "a\0", "b", false, true }
for _ = 1, 20 do
	for _, object in { {}, function() return upvalue end, coroutine.create(print), newproxy(), buffer.create(1), coroutine.wrap(print) } do
		table.insert(order, object)
	end
end
local mixed = {}
for i = #order, 1, -1 do mixed[order[i]] = i end
same(keys(mixed), order)
same(keys(pairs(mixed)), order)
same(keys(byHand(mixed)), order)
same(keys(table.freeze(table.clone(mixed))), order)

-- Whatever is cleared on the way, each key that is left is met once, in order.
math.randomseed(1)
for round = 1, 60 do
	local t, met = table.clone(mixed), 0
	for key, place in if round % 2 == 0 then t else byHand(t) do
		assert(place > met and order[place] == key)
		for skipped = met + 1, place - 1 do assert(t[order[skipped]] == nil) end
		met = place
		t[order[math.random(#order)]] = nil
		t[key] = if math.random() < 0.5 then nil else place
	end
	for skipped = met + 1, #order do assert(t[order[skipped]] == nil) end
end

local abandoned = { a = 1, c = 3 }
assert(next(abandoned, next(abandoned) :: any) == "c")
abandoned.b = 2
same(keys(byHand(abandoned)), { "a", "b", "c" })

-- A frozen table still serves as a class, and keeps its own metatable.
local Class = { kind = "class" }
Class.__index = Class
Class.__tostring = function(self) return self.kind end
table.freeze(Class)
local object = table.freeze(setmetatable({ 10, 20, own = true }, Class))
assert(object.kind == "class" and tostring(object) == "class" and getmetatable(object) == Class)
assert(#object == 2 and rawlen(object) == 2 and rawget(object, "own") and rawget(object, "kind") == nil)
assert(select(2, unpack(object)) == 20 and table.find(object, 20) == 2 and #keys(ipairs(object)) == 2)
for _, change in { table.insert, table.remove, table.clear, table.sort, table.freeze, setmetatable, rawset } do
	assert(not pcall(change, object, nil, 1))
end
local written
local guarded = table.freeze(setmetatable({ own = 1 }, { __newindex = function(_, key) written = key end }))
guarded.absent = 1
assert(written == "absent" and not pcall(function() guarded.own = 2 end))

local list = {}
for i = 1, 500 do list[i] = { rank = math.random(9), place = i } end
table.sort(list, function(a, b) return a.rank < b.rank end)
for i = 2, #list do
	assert(list[i - 1].rank < list[i].rank or (list[i - 1].rank == list[i].rank and list[i - 1].place < list[i].place))
end
local untouched = { 3, 1, "two" }
assert(not pcall(table.sort, untouched) and table.concat(untouched, " ") == "3 1 two")

local finalised = { __gc = function() print("finalised") end }
setmetatable({}, finalised)
collectgarbage()
assert(finalised.__gc ~= nil and tostring(Class) == tostring(Class) and tostring({}) ~= tostring({}))
print("done")

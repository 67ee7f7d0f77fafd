-- What the lowering must keep, where Lua reads the same text differently or not at all.
local function fails(source, words)
	local chunk, message = loadstring(source, "=x")
	assert(chunk == nil, source)
	assert(message:find(words, 1, true), message)
end

-- Names that Lua reserves, or that the lowering uses.
local goto, _ENV, _luau_left = 1, 2, 3
local object = { goto = function(self, a, ...) return self, a, ... end }
function object:_ENV() return self end
assert(goto + _ENV + _luau_left == 6 and object:_ENV() == object and select("#", object:goto(1, nil)) == 3)
assert(loadstring("goto = 5 return goto")() == 5 and getfenv().goto == 5)

const limit: number = 3
const function twice<T>(x: T): (T, T) return x, x end
assert(limit == 3 and twice<<number>>(4) == 4)
type function same(t) return t end
export type Pack<T... = ...number> = <U>(first: U, T...) -> (...U) -> ()
@[deprecated { use = "twice" }, native] local function old(): () end
local type, export, const, continue = 1, 2, 3, 4
type += export + const + continue
assert(type == 10 and old() == nil)

-- An if-expression keeps nil and false, and runs one arm.
local none, runs = nil, 0
local function run(value) runs += 1 return value, "extra" end
assert((if runs == 0 then none else 1) == nil and (if none then 1 elseif run(false) then 2 else run(false)) == false)
assert(runs == 2 and select("#", if true then run(1) else 0) == 1)

-- Operators keep their precedence when they become calls.
assert(-7 % 3 * 2 == 4 and 2 * 7 % 4 == 2 and 1 .. 2 + 3 .. 4 == "154" and -#"ab" == -2)
assert(tostring(-6 % 3) == "0" and - -1 == 1 and 2 ^ -1 == 0.5 and not (1 .. 1 == "1"))
local order = {}
local joins = setmetatable({}, { __concat = function(a, b) table.insert(order, `{typeof(a)}+{typeof(b)}`) return "j" end })
assert("a" .. "b" .. joins .. 1 .. 2 == "abj" and order[1] == "table+string")

-- Every call counts as a level, the last of a function too.
local function blame() error("here", 2) end
local function last() return blame() end
local line = debug.info(1, "l") - 1
assert(select(2, pcall(last)):find(`:{line}: here`))

-- Lines survive long strings, escaped breaks and chains.
local _ = [[

]] .. "a\
b" .. `c\z
	d{
	1 }`
assert(debug.info(1, "l") == line + 11)

local seen = {}
repeat
	local n = #seen + 1
	seen[n] = n
	do local n = 0 if n == 0 then continue end end
	seen[n] = -1
until n == 3
assert(table.concat(seen) == "123")

assert(loadstring(("local a "):rep(200)), "the helpers take none of the 200 locals")
fails(("local a "):rep(201), "too many local variables")
fails("local a = 1\nif a then\nprint(a)", "x:3: expected 'end' to close 'if' at line 2, got the end of the file")
fails("repeat if a then continue end\nlocal b until b", "x:2: 'until' cannot use b, because the continue at line 1")
fails("const a = 1 a += 1", "a is a constant")
fails("for i = 1, 2 do local f = function() continue end end", "not inside a loop")
fails("function f() return ... end", "does not take it")
fails("return 1 print(2)", "the block to end after 'return'")
fails("local f = g\n(h)()", "x:2: this '('")
fails("if a != b then end", "write ~=")
fails("print(\u{201C}a\u{201D})", "U+201C")
fails("a = 1..2", "1..2 is not a number")
fails("a = `{{1}}`", "{{ is not allowed")
fails("a = 'b\nc'", "no closing '")
fails("a = '\\256'", "not a byte")
fails("f() = 1", "only a variable or a field")
fails("local a: (number, string) = 1", "expected '->'")
fails("a = " .. ("("):rep(5000), "nested more than")
fails("a = 1" .. (" + 1"):rep(5000), "nested more than")
fails("\27Lua", "U+001B")
print("done")

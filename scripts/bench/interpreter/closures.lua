local function adder(n) return function(x) return x + n end end
local function compose(f, g) return function(x) return g(f(x)) end end
local function fold(xs, start, step)
  for i = 1, #xs do start = step(start, xs[i]) end
  return start
end
local function total(rounds)
  local xs, sum = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, 0
  for i = 1, rounds do
    local shift = compose(adder(i), adder(1))
    sum = fold(xs, sum, function(so_far, x) return (so_far + shift(x)) % 1000003 end)
  end
  return sum
end
print(total(200000))

local function mandelbrot(size)
  local rounds = 0
  for row = 1, size do
    for col = 1, size do
      local a, b = 2.0 * col / size - 1.5, 2.0 * row / size - 1.0
      local x, y = 0.0, 0.0
      for _ = 1, 100 do
        local next = x * x - y * y + a
        y = 2.0 * x * y + b
        x = next
        if x * x + y * y > 4.0 then break end
        rounds = rounds + 1
      end
    end
  end
  return rounds
end
print(mandelbrot(300))

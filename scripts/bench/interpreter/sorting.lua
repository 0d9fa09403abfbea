local function ranked(n)
  local pairs = {}
  for i = 1, n do pairs[i] = {i, i * 7919 % 1000003} end
  table.sort(pairs, function(a, b) return a[2] < b[2] end)
  return pairs
end
print(ranked(300000)[150000][1])

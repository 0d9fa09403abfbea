-- A table can't be a key by its contents, so each position is packed into an integer for that.
local beside = {{2, 4}, {1, 3, 5}, {2, 6}, {1, 5, 7}, {2, 4, 6, 8}, {3, 5, 9}, {4, 8}, {5, 7, 9}, {6, 8}}
local expanded = 0
local function slides(tiles)
  expanded = expanded + 1
  local gap = 1
  while tiles[gap] ~= 0 do gap = gap + 1 end
  local further = {}
  for i, from in ipairs(beside[gap]) do
    local slid = {table.unpack(tiles)}
    slid[gap], slid[from] = tiles[from], 0
    further[i] = slid
  end
  return further
end
local function key(tiles)
  local packed = 0
  for i = 1, 9 do packed = packed * 9 + tiles[i] end
  return packed
end
local function search(start, solved)
  local queue, parent, head = {start}, {[key(start)] = 0}, 1
  while queue[head] do
    for _, tiles in ipairs(slides(queue[head])) do
      local packed = key(tiles)
      if not parent[packed] then
        parent[packed] = head
        if packed == solved then return tiles end
        queue[#queue + 1] = tiles
      end
    end
    head = head + 1
  end
end
assert(not search({2, 1, 3, 4, 5, 6, 7, 8, 0}, key({1, 2, 3, 4, 5, 6, 7, 8, 0})))
print(expanded)

from collections import deque

Tiles = tuple[int, ...]
BESIDE = [[1, 3], [0, 2, 4], [1, 5], [0, 4, 6], [1, 3, 5, 7], [2, 4, 8], [3, 7], [4, 6, 8], [5, 7]]


def slides(tiles: Tiles) -> list[Tiles]:
    gap, further = tiles.index(0), []
    for source in BESIDE[gap]:
        slid = list(tiles)
        slid[gap], slid[source] = tiles[source], 0
        further.append(tuple(slid))
    return further


def positions_searched(start: Tiles, solved: Tiles) -> int:
    queue, parent = deque([start]), {start: start}
    while queue:
        before = queue.popleft()
        for tiles in slides(before):
            if tiles not in parent:
                parent[tiles] = before
                assert tiles != solved
                queue.append(tiles)
    return len(parent)


print(positions_searched((2, 1, 3, 4, 5, 6, 7, 8, 0), (1, 2, 3, 4, 5, 6, 7, 8, 0)))

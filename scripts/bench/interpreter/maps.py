def depth(n: int) -> int:
    seen, level, steps = {1: True}, [1], 0
    while len(level) > 0:
        following = []
        for x in level:
            for y in [x * 2 % n, (x * 3 + 1) % n, (x + 7) % n]:
                if y not in seen:
                    seen[y] = True
                    following.append(y)
        level = following
        steps += 1
    return steps
print(depth(500_009))

def ranked(n: int) -> list[list[int]]:
    pairs = [[i, i * 7919 % 1_000_003] for i in range(1, n + 1)]
    return sorted(pairs, key=lambda pair: pair[1])


print(ranked(300_000)[150_000 - 1][0])

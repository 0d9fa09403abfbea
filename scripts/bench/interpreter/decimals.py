def mandelbrot(size: int) -> int:
    rounds = 0
    for row in range(1, size + 1):
        for col in range(1, size + 1):
            a, b = 2.0 * col / size - 1.5, 2.0 * row / size - 1.0
            x = y = 0.0
            for _ in range(100):
                x, y = x * x - y * y + a, 2.0 * x * y + b
                if x * x + y * y > 4.0:
                    break
                rounds += 1
    return rounds


print(mandelbrot(300))

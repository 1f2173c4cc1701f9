def steps(n):
    count = 0
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        count += 1
    return count


words = {}
for n in range(1, 25_000):
    words.setdefault(steps(n), []).append(str(n))
print(max(words))

"""Weighted isotonic regression, by pooling adjacent values that are out of order."""


def isotonic(values, weights, direction):
    rising = _increasing(values, weights)
    falling = _increasing(values[::-1], weights[::-1])[::-1]

    def error(fit):
        return sum(weight * (fitted - value) ** 2 for fitted, value, weight in zip(fit, values, weights, strict=True))

    if direction == "auto":
        return rising if error(rising) <= error(falling) else falling
    return rising if direction == "increasing" else falling


def _increasing(values, weights):
    def mean(block):
        return sum(weights[i] * values[i] for i in block) / sum(weights[i] for i in block)

    blocks = []
    for position in range(len(values)):
        blocks.append([position])
        while len(blocks) > 1 and mean(blocks[-2]) > mean(blocks[-1]):
            blocks[-2:] = [blocks[-2] + blocks[-1]]
    return [mean(block) for block in blocks for _ in block]

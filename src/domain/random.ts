/** Draws a whole number from zero up to, but not including, the bound, each equally likely. */
export type Random = (bound: number) => number;

const RANGE = 2 ** 32;
const PRECISION = 2 ** 30;
const WARM_UP = 12;

/** A repeatable source of draws (the sfc32 generator) that depends on every bit of every key. */
export function createRandom(...keys: number[]): Random {
  let [a, b, c, counter] = [0, 0, 0, 1];
  const next = (): number => {
    const output = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + output) | 0;
    return output >>> 0;
  };

  const bits = new DataView(new ArrayBuffer(8));
  for (const key of keys) {
    bits.setFloat64(0, key);
    b ^= bits.getInt32(0);
    c ^= bits.getInt32(4);
    for (let round = 0; round < WARM_UP; round++) next();
  }

  return (bound) => {
    for (;;) {
      const output = next();
      // Dividing is several times quicker than `%` on numbers of this size.
      const multiple = Math.floor(output / bound) * bound;
      // Outputs past the last whole multiple of the bound would favour small results.
      if (multiple + bound <= RANGE) return (output - multiple) >>> 0;
    }
  };
}

/** A seed of its own for each list of keys, so that one seed can stand behind many draws. */
export function deriveSeed(...keys: number[]): number {
  return createRandom(...keys)(RANGE);
}

/** A number from zero up to, but not including, one. */
export function fraction(random: Random): number {
  return random(PRECISION) / PRECISION;
}

/** An index, in proportion to its weight; -1 if there is none. */
export function draw(weights: readonly number[], random: Random): number {
  let left = fraction(random) * weights.reduce((total, weight) => total + weight, 0);
  return weights.findIndex((weight) => (left -= weight) < 0);
}

/** The same items in a random order. */
export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = random(last + 1);
    [result[last], result[other]] = [result[other], result[last]];
  }
  return result;
}

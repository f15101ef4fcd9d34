const COLOURS = { easy: '#6b7785', medium: '#1f6fb2', expert: '#c8401f' };

const x = (shots) => (60 + 5.6 * shots).toFixed(1);
const y = (percent) => (300 - 2.8 * percent).toFixed(1);
const text = (left, top, words, attributes) =>
  `<text x="${left}" y="${top}" ${attributes}>${words}</text>`;
const steps = (size) => Array.from({ length: 100 / size + 1 }, (_, step) => step * size);

/** An SVG of the share of games won within each number of shots, from each level's sorted results. */
export function plot(curves) {
  const grid = steps(20).flatMap((tick) => [
    `<path d="M${x(0)} ${y(tick)}H${x(100)}M${x(tick)} ${y(0)}V${y(100)}" stroke="#dde4ea"/>`,
    text(52, y(tick - 1.5), `${tick}%`, 'text-anchor="end"'),
    text(x(tick), 318, tick, 'text-anchor="middle"'),
  ]);
  const lines = Object.entries(curves).flatMap(([level, results]) => {
    const won = (shots) =>
      (100 * results.filter((result) => result <= shots).length) / results.length;
    const points = steps(1).map((shots) => `${x(shots)},${y(won(shots))}`);
    const isLeft = level !== 'medium';
    const label = `fill="${COLOURS[level]}" font-weight="bold" text-anchor="${isLeft ? 'end' : 'start'}"`;
    return [
      `<polyline points="${points.join(' ')}" fill="none" stroke="${COLOURS[level]}" stroke-width="2.5"/>`,
      text(x(results[results.length >> 1] + (isLeft ? -2 : 2)), y(49), level, label),
    ];
  });
  return [
    '<svg xmlns="http://www.w3.org/2000/svg" width="640" height="350" font-family="Helvetica,sans-serif" font-size="13" fill="#1b3650">',
    '<rect width="640" height="350" fill="white"/>',
    ...grid,
    ...lines,
    text(x(50), 340, 'shots fired', 'text-anchor="middle"'),
    text(-160, 14, 'games won', 'text-anchor="middle" transform="rotate(-90)"'),
    '</svg>\n',
  ].join('\n');
}

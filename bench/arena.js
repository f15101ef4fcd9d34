import { execFileSync } from 'node:child_process';
import { median, report } from './report.js';

const GAMES = 1500;
const PYTHON_GAMES = 100;
const ROUNDS = 3;

const PLAIN_LOOP = `
  import { Game } from 'battleship-engine';
  import { chooseFleet, chooseShot } from 'battleship-engine/opponent';
  const levels = { p1: 'hard', p2: 'medium' };
  for (let seed = 1; seed <= ${GAMES}; seed++) {
    const game = new Game({ first: seed % 2 ? 'p1' : 'p2' });
    game.placeFleet('p1', chooseFleet(game.rules, { seed }));
    game.placeFleet('p2', chooseFleet(game.rules, { seed: -seed }));
    while (game.turn) game.fire(game.turn, chooseShot(game.view(game.turn), { level: levels[game.turn], seed }));
  }`;

/** Hides the classic fleet in the bottom rows, and fires from the top down, without a thought. */
const TRIVIAL_BOT = `
import json, sys
for line in sys.stdin:
    view = json.loads(line)["view"]
    if view["phase"] == "setup":
        fleet = [{"ship": ship["name"], "from": row + "1", "orientation": "horizontal"} for ship, row in zip(view["rules"]["fleet"], "JIHGF")]
        shots, move = 0, {"type": "placeFleet", "placements": fleet}
    elif view["phase"] == "won":
        continue
    else:
        shots, move = shots + 1, {"type": "fire", "target": {"row": shots // 10, "column": shots % 10}}
    print(json.dumps(move), flush=True)`;

/** Runs Node on one core. */
function timed(...args) {
  const start = performance.now();
  const output = execFileSync('taskset', ['-c', '0', process.execPath, ...args], {
    env: { ...process.env, TRIVIAL_BOT },
  });
  return { seconds: (performance.now() - start) / 1000, output };
}

const arena = (games, ...bots) =>
  timed('dist/cli/main.js', 'arena', ...bots, '--games', String(games), '--json');

export function run() {
  console.log(`The arena on one core, start-up included, median of ${ROUNDS} interleaved rounds`);
  const ratios = Array.from({ length: ROUNDS }, () => {
    const plain = timed('--input-type=module', '-e', PLAIN_LOOP);
    return plain.seconds / arena(GAMES, 'hard', 'medium').seconds;
  });
  report('hard against medium ÷ a plain loop', median(ratios), { atLeast: 0.8 });

  const bots = ['a', 'b'].map((name) => `${name}=python3 -c "$TRIVIAL_BOT"`);
  const { seconds, output } = arena(PYTHON_GAMES, ...bots);
  // The winner fires first, and both place a fleet.
  const moves = PYTHON_GAMES * (2 * JSON.parse(output).standings[0].meanShots + 1);
  report('moves a second between two trivial bots', moves / seconds, {});
}

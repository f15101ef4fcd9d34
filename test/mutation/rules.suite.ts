// Generated paths and properties are left out: they would cost half a minute for each survivor.
import '../domain/board.test.js';
import '../game/variants.test.js';
import '../game/game.test.js';
import '../domain/rules.test.js';
import '../game/record.test.js';
import '../game/listeners.test.js';
import '../machines/match.test.js';
import '../domain/coordinate.test.js';
import '../domain/view.test.js';
import '../domain/player.test.js';
import '../game/moves.test.js';
import '../domain/random.test.js';
import '../table/placing.test.js';
import '../table/table.test.js';
import '../game/refusals.test.js';
import '../game/playing.test.js';

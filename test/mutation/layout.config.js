import { configFor } from './rules.config.js';

// Apart from the rest, because instrumented searches are too slow to run for every mutant.
export default configFor('layout', ['src/domain/{layout,pack,space}.ts']);

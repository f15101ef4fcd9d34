const { TestEnvironment } = require('jest-environment-node');

/** Skips the slow tests, and all that follow a failure: one is enough to kill a mutant. */
module.exports = class extends TestEnvironment {
  hasFailed = false;

  handleTestEvent({ name, test }) {
    if (name === 'test_fn_failure') this.hasFailed = true;
    if (name === 'test_start' && (this.hasFailed || test.name.includes('(slow)')))
      test.mode = 'skip';
  }
};

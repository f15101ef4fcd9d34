const { default: Sequencer } = require('@jest/test-sequencer');

const SLOW = /[\\/](review|arena|opponent)[\\/]|docs\.test|paths|phone|unreliable/;

/** Starts the slow suites first. On a fresh checkout Jest goes by a file's size, and would end on one core. */
module.exports = class extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((a, b) => SLOW.test(b.path) - SLOW.test(a.path));
  }
};

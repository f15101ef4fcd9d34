import '../domain/rules.test.js';
import '../domain/layout.test.js';

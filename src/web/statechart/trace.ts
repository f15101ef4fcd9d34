import { Trace } from './explainer/trace.js';

/** Hears every actor of the page from its start, so that the panel has their past whenever it is opened. */
export const trace = new Trace();

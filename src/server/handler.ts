import type { IncomingMessage, ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import * as v from 'valibot';
import { orThrow } from '../domain/result.js';
import { parseShape, wholeNumber } from '../game/shape.js';
import { createApi } from './api.js';
import { createApp } from './app.js';
import { Folder } from './folder.js';
import type { Handler, HandlerOptions } from './index.js';
import { parseOrigin } from './origins.js';

const optionsSchema = v.strictObject({
  data: v.string(),
  allowOrigins: v.optional(v.array(v.string()), []),
  maxMatches: v.optional(v.pipe(wholeNumber, v.minValue(1))),
});
/** The API's part of an address, which begins in the path and never in the query. */
const API = /^[^?]*?(\/api\/matches(?:[/?].*)?)$/;

/** The package's `/server`, whose types are in index.d.ts. */
export async function createHandler(options: HandlerOptions): Promise<Handler> {
  const { data, allowOrigins, maxMatches } = orThrow(
    parseShape('invalid-rules', 'options object', optionsSchema, options),
  );
  const app = createApp(allowOrigins.map(parseOrigin));
  const api = createApi(await Folder.open(data, maxMatches), {});
  // The host's own Request and Response are left as they are.
  const listener = getRequestListener(app.route('/api', api.routes).fetch, {
    overrideGlobalObjects: false,
  });

  const handler = (request: IncomingMessage, response: ServerResponse, next?: () => void): void => {
    const route = API.exec(request.url ?? '')?.[1];
    if (!route && next) return next();
    request.url = route ?? request.url;
    void listener(request, response);
  };
  return Object.assign(handler, { close: api.close });
}

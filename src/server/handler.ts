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

/** A request whose body a middleware may have read already. */
type Incoming = IncomingMessage & { body?: unknown; rawBody?: Buffer };

const optionsSchema = v.strictObject({
  data: v.string(),
  allowOrigins: v.optional(v.array(v.string()), []),
  maxMatches: v.optional(v.pipe(wholeNumber, v.minValue(1))),
});
const API = /\/api\/matches(?:[/?].*)?$/;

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

  const handler = (request: Incoming, response: ServerResponse, next?: () => void): void => {
    const path = API.exec(request.url ?? '')?.[0];
    if (!path && next) return next();
    request.url = path ?? request.url;
    if (request.readableEnded) {
      const { body = {} } = request;
      const isRaw = typeof body === 'string' || Buffer.isBuffer(body);
      request.rawBody = Buffer.from(isRaw ? body : JSON.stringify(body));
    }
    void listener(request, response);
  };
  return Object.assign(handler, { close: api.close });
}

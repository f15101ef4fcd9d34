import type { IncomingMessage, ServerResponse } from 'node:http';

/** Where a handler keeps its matches, and whose pages may use it. */
export type HandlerOptions = {
  /** A folder that no other server is using. It is made if it does not exist. */
  data: string;
  /** Origins other than the server's own, such as `https://game.example`, whose pages may play. */
  allowOrigins?: readonly string[];
  /** How many matches the folder may hold; 100,000 by default. */
  maxMatches?: number;
};

/** Answers the HTTP API below wherever it is mounted. It passes other requests on to `next`, if there is one. */
export type Handler = {
  (request: IncomingMessage, response: ServerResponse, next?: () => void): void;
  /** Ends the streams, waits for the moves that are being saved, and frees the folder. */
  close(): Promise<void>;
};

/** Makes the server's API as a listener for Node's `http`, or a middleware. It rejects if the folder cannot be used. */
export declare function createHandler(options: HandlerOptions): Promise<Handler>;

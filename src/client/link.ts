import type { Address } from '../domain/address.js';

/** What a link to a match says. */
export type Link = Address & { readonly invitation?: string };

const LINK = /^#match=([\w-]+)(?:&invitation=([\w-]+))?/;

/** The link to a match. What follows the `#` is never sent to a server, and so is in no log. */
export function formatLink({ server, id, invitation }: Link): string {
  return `${server}#match=${id}${invitation ? `&invitation=${invitation}` : ''}`;
}

/** Reads a link to a match, if that is what the text is. */
export function parseLink(text: string): Link | undefined {
  const server = parseServer(text);
  const parts = server && LINK.exec(text.slice(text.indexOf('#')));
  return parts ? { server, id: parts[1], invitation: parts.at(2) } : undefined;
}

/** A server's address as people give it, in the form to which a route can be added. */
export function parseServer(text: string): string | undefined {
  const full = text.trim().replace(/^(?![a-z]+:\/\/)/i, 'http://');
  if (!/^https?:/i.test(full)) return undefined;
  try {
    const { origin, pathname } = new URL(full);
    return origin + pathname.replace(/\/?(index\.html)?$/, '/');
  } catch {
    return undefined;
  }
}

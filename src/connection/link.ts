import { isMatchId, SECRET_LENGTH } from '../storage/address.js';

/** What a link to a match says: with an `invitation` it offers a seat, and with a `token` it is one. */
export type Link = {
  readonly server: string;
  readonly id: string;
  readonly invitation?: string;
  readonly token?: string;
};

/** What to say of a link that was cut short. */
export const INCOMPLETE_LINK =
  'This link is incomplete: its end is missing. Copy the whole of it, or ask for it to be sent again.';

const PARTS = new RegExp(
  `^match=([\\w-]+)(?:&(invitation|seat)=([\\da-f]{${SECRET_LENGTH}})|(?![&%\\w-]))`,
);

/** The link to a match. What follows the `#` is never sent to a server, and so is in no log. */
export function formatLink({ server, id, invitation, token }: Link): string {
  const secret = token ? `&seat=${token}` : invitation && `&invitation=${invitation}`;
  return `${server}#match=${id}${secret ?? ''}`;
}

/** Reads a link to a match, if that is what the text is, or was before its end was lost. */
export function parseLink(text: string): Link | 'incomplete' | undefined {
  // Mail and chat programs fold a link over lines, and escape its signs.
  const [address, ...rest] = text
    .replace(/\s/g, '')
    .replace(/%(?:25)*(23|26|3d)/gi, (_, code: string) => decodeURIComponent(`%${code}`))
    .replaceAll('&amp;', '&')
    .split('#');
  const [server, fragment] = [parseServer(address), rest.join('#').toLowerCase()];
  const start = fragment.replace(/%.*/, '').slice(0, 'match='.length);
  if (!server || start === '' || !'match='.startsWith(start)) return undefined;

  const [, id = '', kind, secret] = PARTS.exec(fragment) ?? [];
  if (!isMatchId(id)) return 'incomplete';
  return kind === 'seat' ? { server, id, token: secret } : { server, id, invitation: secret };
}

/** A server's address as people give it, in the form to which a route can be added. */
export function parseServer(text: string): string | undefined {
  // The scheme may be left out, but a bare path must not be taken for a host.
  const full = text.trim().replace(/^(?![a-z]+:\/\/|\.|\/[^/])/i, 'http://');
  if (!/^https?:/i.test(full)) return undefined;
  try {
    const { origin, pathname } = new URL(full);
    return origin + pathname.replace(/\/?(index\.html)?$/, '/');
  } catch {
    return undefined;
  }
}

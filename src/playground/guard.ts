import type { IncomingMessage } from 'node:http';

/** With any port, so that a forwarded port works. Another name that resolves to here is DNS rebinding. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;

/** Why a request must be taken for another site's, or null. */
export function foreignReason({ headers }: IncomingMessage): string | null {
  const { host = '', origin } = headers;
  if (!LOOPBACK_HOST.test(host)) return 'The playground answers only at 127.0.0.1 and localhost.';
  // An image or a script is fetched without an Origin. Following a link to the page does no harm.
  const embedded =
    /^(cross|same)-site$/.test(String(headers['sec-fetch-site'])) && headers['sec-fetch-dest'] !== 'document';
  const otherOrigin = origin !== undefined && origin !== `http://${host.toLowerCase()}`;
  return embedded || otherOrigin ? 'The playground answers only its own page.' : null;
}

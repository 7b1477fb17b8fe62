/** What takes the place of somebody who used /forget-me. */
export const ANONYMOUS_NAME = 'Anonymous';
const PREFIX = 'anonymous:';

/** The host of a lobby that everybody has left. */
export const NOBODY = anonymousId('nobody');

export function anonymousId(randomPart: string): string {
  return PREFIX + randomPart;
}

export function isAnonymous(userId: string): boolean {
  return userId.startsWith(PREFIX);
}

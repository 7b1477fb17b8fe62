/** What takes the place of somebody who used /forget-me. */
export const ANONYMOUS_NAME = 'Anonymous';
export const ANONYMOUS_PREFIX = 'anonymous:';

/** The host of a lobby that everybody has left. */
export const NOBODY = anonymousId('nobody');

export function anonymousId(randomPart: string): string {
  return ANONYMOUS_PREFIX + randomPart;
}

export function isAnonymous(userId: string): boolean {
  return userId.startsWith(ANONYMOUS_PREFIX);
}

/** What takes the place of somebody who used /forget-me. */
export const ANONYMOUS_NAME = 'Anonymous';
const PREFIX = 'anonymous:';

export function anonymousId(randomPart: string): string {
  return PREFIX + randomPart;
}

export function isAnonymous(userId: string): boolean {
  return userId.startsWith(PREFIX);
}

import { INVISIBLE, QUOTED } from '../config/env-file.js';
import { mistakenForToken } from '../config/variables.js';

/** What gets copied along with a token. The first group of each pattern is kept. */
const WRAPPINGS = [
  ['the name before it', /^\w*TOKEN\s*=(.*)$/i],
  ['the quotes', new RegExp(`^${QUOTED}$`)],
  ['the word "Bot"', /^Bot\s(.*)$/i],
] as const;

/** The token in what was pasted, and either why it can't be one, or what was left out of it, if anything. */
export function readPasted(pasted: string): { token: string; fault?: string; leftOut?: string } {
  let token = pasted.replace(INVISIBLE, '').trim();
  const leftOut: string[] = [];
  for (const [name, pattern] of WRAPPINGS) {
    const [, inside] = pattern.exec(token) ?? [];
    if (inside === undefined) continue;
    leftOut.push(name);
    token = inside.trim();
  }
  if (token === '') return { token, fault: 'Nothing was pasted. In some terminals a right-click pastes.' };
  const mistake = mistakenForToken(token);
  return mistake
    ? { token, fault: `That is ${mistake}. The token is on the page Bot, under Reset Token.` }
    : { token, leftOut: leftOut.join(' and ') };
}

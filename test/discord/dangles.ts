import type { Message } from '../../src/local-discord/model.js';

/** Whether some reader of the message can't see what it is drawn as a reply to. */
export function dangles({ repliesTo, onlyFor }: Message): boolean {
  return !!repliesTo && (repliesTo.deleted || (repliesTo.onlyFor ?? onlyFor) !== onlyFor);
}

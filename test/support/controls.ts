// Finds controls by their handlers, whatever language their labels are in.
import { buttonsOf, menusOf } from '../../src/local-discord/message-parts.js';
import type { Message } from '../../src/local-discord/model.js';

export function idsOn(message: Message): string[] {
  return [...buttonsOf(message), ...menusOf(message)].flatMap((it) => it.custom_id ?? []);
}

/** The `custom_id`s of the controls that aren't disabled. */
export function usableIdsOn(message: Message): string[] {
  return [...buttonsOf(message), ...menusOf(message)].flatMap((it) =>
    it.disabled ? [] : (it.custom_id ?? []),
  );
}

export function idFor(message: Message, handler: string): string | undefined {
  return usableIdsOn(message).find((id) => `${id}:`.startsWith(`${handler}:`));
}

/**
 * What a walk through the screens takes for one control: its id without the numbers, and without a leaderboard's
 * choices, whose many combinations test/language/boards.test.ts renders.
 */
export function kindOf(id: string): string {
  return id.replace(/\d+/g, '#').replace(/^(board:\w+):.*/, '$1');
}

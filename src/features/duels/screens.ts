// What a duellist is shown in private.
import type { Lines, Writing } from '../../discord/interactions/lines.js';
import type { HandShown } from '../../games/snarkas/seeded-round/views.js';
import type { Message } from '../../views/components.js';
import { scoreLine } from '../rivals/index.js';
import { sideOf, type Duel } from './duel.js';
import { StoredDuels } from './sql.js';
import { duelCard } from './views/card.js';
import { duelHand, roundResult } from './views/round.js';

/** Their hand, their result, or with neither a copy of the card. */
export function screenOf(
  duel: Duel,
  userId: string,
  writing: Writing & { readonly lines?: readonly Lines[] },
  hand: HandShown = {},
): Message {
  const { store, reader, lines = [] } = writing;
  const stored = new StoredDuels(store);
  const shown = stored.asShown(duel);
  const own = sideOf(shown, userId);
  const round = own && stored.roundOf(duel, own);
  const score = duel.ending && scoreLine(store, duel.guildId, shown.sides, reader.t);
  if (round && own.result) {
    const news = lines.flatMap((it) => it.roundResult?.(round, writing) ?? []);
    return roundResult(shown, round, score, news, writing);
  }
  return round && !round.ending && !duel.ending
    ? duelHand(shown, round, hand, reader)
    : duelCard(shown, score, reader);
}

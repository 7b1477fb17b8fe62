// What duels add to the shared screens.
import type { Lines, Writing } from '../../discord/interactions/lines.js';
import { isPerson } from '../../tables/record.js';
import { button, customId } from '../../views/components.js';
import { relativeTime } from '../../views/words.js';
import { KIND, otherThan, sideOf, type Duel, type Duellist } from './duel.js';
import { whoWantedToPlay } from './opening.js';
import { screenOf } from './screens.js';
import { StoredDuels } from './sql.js';
import { heading, nameOf, playButton } from './views/card.js';
import { insteadButton, pickButton } from './views/offers.js';
import { aimLine } from './views/round.js';

export const DUEL_LINES: Lines = {
  pages: (t) => [pickButton(t)],
  gamePage: (kind, t) => (kind === KIND ? [pickButton(t)] : []),

  nobodyAround(table, { reader: { t } }) {
    const wanted = whoWantedToPlay(table);
    const isReopened = table.seats.filter(isPerson).length === 1 && wanted.length > 1;
    const isOffered = table.kind === KIND && wanted.length > 0 && (table.ending || isReopened);
    return isOffered ? [insteadButton(table.id, t)] : [];
  },

  putDown: (guildId, userId, writing) =>
    openDuels(guildId, userId, writing)
      .filter(({ own }) => own.roundId && !own.result)
      .map(({ duel }) => ({
        kind: KIND,
        text: `**${aimLine(duel, userId, writing.reader.t)}**`,
        deadline: duel.span.deadline,
        opensWith: customId('duel', duel.id),
        hand: () => screenOf(duel, userId, writing),
      })),

  waiting: (guildId, userId, writing) =>
    openDuels(guildId, userId, writing).flatMap(({ duel, own }) => {
      const { t } = writing.reader;
      const { deadline } = duel.span;
      if (!own.roundId)
        return {
          group: 'awaiting',
          text: `**${aimLine(duel, userId, t)}**`,
          deadline,
          button: playButton(duel, t),
        };
      if (!own.result) return [];
      const text = t('duel.games.awaited', { name: nameOf(duel, otherThan(duel, userId), t) });
      return { group: 'own', text, deadline, button: button(t('games.show'), customId('duel', duel.id)) };
    }),

  pastGame(game, viewerId, { store, reader: { t } }) {
    const stored = new StoredDuels(store);
    const duel = stored.of(game);
    if (!duel) return {};
    const isSecret = !duel.ending && game.hostId !== viewerId;
    return {
      occasion: { name: t('duel.name'), heading: heading(stored.asShown(duel), t) },
      ...(isSecret && { secret: t('duel.secret', { when: relativeTime(duel.span.deadline) }) }),
    };
  },

  help: ({ t }) => [{ page: 'commands', commands: [`${KIND} duel`], text: t('help.command.duel') }],
};

function openDuels(guildId: string, userId: string, { store }: Writing): { duel: Duel; own: Duellist }[] {
  const stored = new StoredDuels(store);
  return stored.unclosedOf(guildId, userId).flatMap((found) => {
    const duel = stored.asShown(found);
    const own = sideOf(duel, userId);
    return own && !duel.ending ? { duel, own } : [];
  });
}

// The score between two people: who has beaten whom how often, in any game and any season.
import type { Language } from '../../language/language.js';
import { at } from '../../lib/lists.js';
import { Members } from '../../store/clubs/members.js';
import { erasuresUnderWay } from '../../store/lists/people.js';
import type { StoreCore } from '../../store/stored-feature.js';
import { isPerson, isPractice, type Person, type PublicRecord } from '../../tables/record.js';
import { listedNames } from '../../views/words.js';
import type { Feature } from '../feature.js';
import { countVictories, eraseDefeats, rebuildVictories, scoreBetween } from './sql.js';
import { scoreText } from './views.js';

const NAME_WIDTH = 16;

/** It comes after the standings in the list, since it reads their results. */
export const rivalsFeature: Feature = {
  gameEnded: countVictories,
  recounted: countVictories,
  rebuild: rebuildVictories,
  erase: eraseDefeats,
  lines: {
    ending(game, { store, reader }) {
      const pair = opponentsIn(game);
      return { news: [pair && scoreLine(store, game.guildId, pair, reader.t)] };
    },
    profile(guildId, userId, { store, reader }, viewerId) {
      const members = new Members(store);
      const named = (id: string): Person => ({ userId: id, name: members.nameOf(guildId, id) ?? '' });
      const text =
        userId !== viewerId && scoreLine(store, guildId, [named(viewerId), named(userId)], reader.t);
      return text ? [{ text }] : [];
    },
  },
};

/** Null if neither has ever beaten the other. */
export function scoreLine(
  store: StoreCore,
  guildId: string,
  [one, other]: readonly [Person, Person],
  t: Language,
): string | null {
  const pair = [one.userId, other.userId] as const;
  if (erasuresUnderWay(store.sql, guildId).some(({ userId }) => pair.includes(userId))) return null;
  const score = scoreBetween(store, guildId, pair);
  const names = listedNames(t, [one, other], NAME_WIDTH);
  return score && scoreText(score, [at(names, 0), at(names, 1)], t);
}

/** The two people of a game that had no others, if it was decided and they were on different sides. */
function opponentsIn(game: PublicRecord): [Person, Person] | null {
  const { seats, ending, winners } = game;
  const sides = (ending?.standings ?? []).map((side) => side.seats.map((it) => seats[it]).filter(isPerson));
  const [one, other, ...more] = sides.flat();
  const areOpposed = one && other && more.length === 0 && sides.every((side) => side.length < 2);
  return areOpposed && winners.length > 0 && !isPractice(game) ? [one, other] : null;
}

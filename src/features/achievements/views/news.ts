// What a game's ending says of achievements, titles and records.
import type { Writing } from '../../../discord/interactions/lines.js';
import { isPerson, seatOf, type TableRecord } from '../../../tables/record.js';
import { dotted, present } from '../../../views/components.js';
import { seatName } from '../../../views/words.js';
import { achievementName, titleName } from '../measures.js';
import { earnedAt } from '../sql/collection.js';
import { pointOf } from '../sql/milestones.js';
import { Records } from '../sql/records.js';
import { isSurveying } from '../sql/surveyor.js';

/** An ending is near the height of a phone, and a first game can earn a handful for each of six people. */
const MOST_NAMED = 6;
const NAME_WIDTH = 12;

/** A line for what people earned, and one for the records that fell. */
export function newsLines(game: TableRecord, { store, reader: { t } }: Writing): string[] {
  if (!game.verdict || isSurveying(store, game.guildId)) return [];
  const point = pointOf(game);
  const nameOf = (userId: string): string[] => {
    const seat = seatOf(game, userId);
    return seat === null ? [] : [seatName(t, game.seats, seat, NAME_WIDTH)];
  };
  const earners = game.seats.filter(isPerson).flatMap(({ userId }) => {
    const { achievements, title } = earnedAt(store, point, userId);
    const earned = present([
      title && titleName(title, t),
      ...achievements.map((it) => achievementName(it, t)),
    ]);
    return earned.length > 0 ? { name: t.and(nameOf(userId)), earned } : [];
  });
  const each = Math.max(1, Math.floor(MOST_NAMED / earners.length));
  const earnings = earners.map(({ name, earned }) => {
    const named = earned.slice(0, each).map((it) => `**${it}**`);
    const more = earned.length > each && t('achievements.more', { count: earned.length - each });
    return t('achievements.earned', { name, earned: t.and(present([...named, more])) });
  });
  const records = new Records(store, point).fallen().map(({ measure: { record }, held }) =>
    t('records.fallen', {
      record: record.name(t),
      figure: record.figure(t, held.value),
      names: t.and(held.userIds.flatMap(nameOf)),
    }),
  );
  return present([
    earnings.length > 0 && `-# 🏅 ${dotted(...earnings)}`,
    records.length > 0 && `-# 📈 ${dotted(t('records.new', { count: records.length }), ...records)}`,
  ]);
}

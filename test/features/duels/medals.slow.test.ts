import { PermissionFlagsBits } from 'discord.js';
import { expect, test } from 'vitest';
import { collectionOf } from '../../../src/features/achievements/sql/collection.js';
import { surveyAfresh } from '../../../src/features/achievements/sql/surveyor.js';
import { winnerOf } from '../../../src/features/duels/duel.js';
import { DAY, MINUTE } from '../../../src/lib/clock.js';
import { openWorld } from '../../support/open-world.js';
import { Match } from './duellists.js';

test.each(['the first', 'the second', 'a forfeit'])(
  'a duel won by %s earns the medals for wins, until it is void',
  async (how) => {
    const world = await openWorld({ rateLimits: false });
    const [ana, ben, mo] = world.people('Ana', 'Ben', 'Mo');
    const { guild } = world;
    guild.owner = mo;
    mo.permissions |= PermissionFlagsBits.ModerateMembers;
    const medalled = () =>
      [ana, ben].flatMap(({ id }) => {
        const earned = collectionOf(world.store, guild.id, id)!.achievements.filter((it) => it.earned);
        return ['first-win', 'beat-person'].every((medal) => earned.some((it) => it.id === medal)) ? id : [];
      });
    const duel = await Match.open(world, ana, ben);
    await duel.play(ben, { habit: Number(how === 'the first') });
    expect(medalled()).toEqual([]);
    await world.skip(3 * DAY - MINUTE);
    if (how !== 'a forfeit') await duel.play(ana, { habit: Number(how === 'the second') });
    await world.advance(2 * MINUTE);
    const winner = winnerOf(duel.record)!;
    expect(winner.userId).toBe(how === 'the second' ? ana.id : ben.id);
    expect(medalled()).toEqual([winner.userId]);

    const milestones = () => world.store.sql.rows('SELECT * FROM milestones');
    const live = milestones();
    surveyAfresh(world.store, guild.id);
    await world.settle();
    expect(milestones()).toEqual(live);

    const { userId, roundId } =
      duel.record.sides.find((it) => it.roundId && it.roundId !== winner.roundId) ?? winner;
    const { message } = await world.run(mo, '/moderate');
    await world.settled(world.discord.forge(mo, message, `moderate-void:${userId}:${roundId}:yes`));
    await world.advance(MINUTE);
    expect(medalled()).toEqual([]);
  },
);

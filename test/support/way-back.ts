import assert from 'node:assert/strict';
import type { Interaction } from '../../src/local-discord/interaction.js';
import { buttonsOf, menusOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../src/local-discord/model.js';
import { isSeated } from '../../src/tables/record.js';
import { catalogue, pseudoCatalogue } from '../language/catalogues.js';
import { idFor, idsOn } from './controls.js';
import type { World } from './world.js';

const ID = /\d{17,}/g;
/** An empty hand has no control to know it by. */
const HAND_HEADINGS = [catalogue('en'), pseudoCatalogue()].map((it) => it['snarkas.hand']!);

/** False if that press was not one to be held to it. */
export type WayBackCheck = (press: Interaction) => boolean;

/**
 * Call it before somebody presses, and what it returns after. That throws if the press took a player's running game
 * from them: if their table, their hand or a button to those was last in the channel, and no longer is.
 */
export function watchWayBack(world: World, member: Member, channel: Channel): WayBackCheck {
  // A game against the computer that was brought back may run beside another.
  const runningGame = (): string | undefined => {
    const [only, another] = world.store.games
      .awake()
      .filter((it) => it.status === 'playing' && it.channelId === channel.id && isSeated(it, member.id));
    return another ? undefined : only?.id;
  };
  const game = runningGame();
  const leadsBack = (message: Message | undefined): boolean =>
    message !== undefined &&
    (menusOf(message).some(({ custom_id }) => custom_id.startsWith(`play:${game}:`)) ||
      HAND_HEADINGS.some((it) => textOf(message).includes(it)) ||
      buttonsOf(message).some(({ custom_id }) =>
        ['hand', 'snap-table', 'rules'].some((it) => custom_id === `${it}:${game}`),
      ));
  const before = world.sees(member, channel);
  const hadIt = game !== undefined && leadsBack(before.at(-1));

  return ({ id, description, outcome }) => {
    if (!hadIt || runningGame() !== game) return false;
    // What they open, press on or sit at may be posted for everybody: anew, as an ending, or as a ping to others.
    // Without the bot, so may any table that was waiting for a token.
    const isTheirs = (other: string): boolean => {
      const table = world.store.games.find(other);
      return other === id || description.includes(other) || (table !== null && isSeated(table, member.id));
    };
    const wasAskedFor = (it: Message): boolean =>
      !it.onlyFor &&
      !it.pinged.includes(member.id) &&
      (idsOn(it).join().match(ID) ?? []).some(
        (other) => other !== game && (!channel.guild.hasBot || isTheirs(other)),
      );
    // A manager asks for the welcome, by a button or by adding the bot.
    const welcomes = (it: Message): boolean => !it.onlyFor && idFor(it, 'play-game') !== undefined;
    // Looking at a tournament posts its messages again if they were deleted.
    const isReposted = (it: Message): boolean =>
      /tournament status|cup-status/.test(description) &&
      !it.onlyFor &&
      idsOn(it).some((customId) => customId.startsWith('cup-'));
    const passes = [wasAskedFor, welcomes, isReposted];
    const last = world.sees(member, channel).findLast((it) => !passes.some((isSo) => isSo(it)));
    const answer = outcome?.state === 'answered' ? outcome.message : undefined;
    // They asked to post something else for everybody, such as a leaderboard.
    if (last && last === answer && !last.onlyFor) return false;
    // They played from a hand further up, which answered the ping that was last.
    if (last && before.includes(last) && description.includes(' chose ') && leadsBack(answer)) return false;
    assert.ok(
      leadsBack(last),
      `${description}, and was left with: ${last && `${textOf(last)} [${idsOn(last).join(' ')}]`}`,
    );
    return true;
  };
}

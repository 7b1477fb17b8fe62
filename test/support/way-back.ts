import assert from 'node:assert/strict';
import type { Interaction } from '../../src/local-discord/interaction.js';
import { buttonsOf, menusOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../src/local-discord/model.js';
import { isSeated } from '../../src/tables/record.js';
import { ON_PING } from '../../src/views/calls.js';
import { catalogue, pseudoCatalogue } from '../language/catalogues.js';
import { idFor, idsOn } from './controls.js';
import type { World } from './world.js';

/** An empty hand has no control to know it by. */
const HAND_HEADINGS = [catalogue('en'), pseudoCatalogue()].map((it) => it['snarkas.hand']!);

/**
 * Call it before somebody presses, and what it returns after. That throws if the press took a player's running game
 * from them: if their table, their hand or a button to those was last in the channel, and no longer is.
 */
export function watchWayBack(
  world: World,
  member: Member,
  channel: Channel,
): (press: Interaction) => boolean {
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
  // Whoever sits down at another table has asked for its pings to others.
  const callsToTheirLobby = (message: Message): boolean =>
    idsOn(message).some((customId) => {
      const [, id = '', where] = customId.split(':');
      const lobby = where === ON_PING && id !== game && world.store.games.find(id);
      return lobby && isSeated(lobby, member.id) && !message.pinged.includes(member.id);
    });
  const hadIt = game !== undefined && leadsBack(world.sees(member, channel).at(-1));

  return ({ id, description, outcome }) => {
    if (!hadIt || runningGame() !== game) return false;
    // Likewise whoever opens a duel.
    const invites = (it: Message): boolean => it.pinged.length > 0 && idsOn(it).includes(`duel:${id}`);
    // And whoever posts the welcome, which comes after the answer that says so.
    const welcomes = (it: Message): boolean =>
      description.endsWith('welcome-post') && !it.onlyFor && idFor(it, 'play-game') !== undefined;
    // Without the bot, another table that they press on, or its ending, may be able to come only as a new message.
    const wasAskedFor = (it: Message): boolean =>
      !channel.guild.hasBot &&
      !it.onlyFor &&
      idsOn(it).some((customId) => {
        const [handler, table = ''] = customId.split(':');
        return (
          (handler === 'rules' || handler === 'rematch') && table !== game && description.includes(table)
        );
      });
    // Looking at a tournament posts its messages again if they were deleted.
    const isReposted = (it: Message): boolean =>
      /tournament status|cup-status/.test(description) &&
      !it.onlyFor &&
      idsOn(it).some((customId) => customId.startsWith('cup-'));
    const passes = [callsToTheirLobby, invites, welcomes, wasAskedFor, isReposted];
    const last = world.sees(member, channel).findLast((it) => !passes.some((isSo) => isSo(it)));
    // They asked to post something else for everybody, such as a leaderboard.
    if (outcome?.state === 'answered' && outcome.message === last && !last.onlyFor) return false;
    assert.ok(
      leadsBack(last),
      `${description}, and was left with: ${last && `${textOf(last)} [${idsOn(last).join(' ')}]`}`,
    );
    return true;
  };
}

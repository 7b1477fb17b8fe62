import assert from 'node:assert/strict';
import type { Interaction } from '../../src/local-discord/interaction.js';
import { buttonsOf, menusOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../src/local-discord/model.js';
import { isSeated } from '../../src/tables/record.js';
import { ON_PING } from '../../src/views/calls.js';
import { idFor } from './controls.js';
import type { World } from './world.js';

/**
 * Call it before somebody presses, and what it returns after. That throws if the press took a player's running game
 * from them: if their table, their hand or a button to those was last in the channel, and no longer is.
 */
export function watchWayBack(
  world: World,
  member: Member,
  channel: Channel,
): (press: Interaction) => boolean {
  const runningGame = (): string | undefined =>
    world.store.games
      .awake()
      .find((it) => it.status === 'playing' && it.channelId === channel.id && isSeated(it, member.id))?.id;
  const game = runningGame();
  const leadsBack = (message: Message | undefined): boolean =>
    message !== undefined &&
    (menusOf(message).some(({ custom_id }) => custom_id.startsWith(`play:${game}:`)) ||
      textOf(message).includes('YOUR HAND') ||
      buttonsOf(message).some(({ custom_id }) =>
        ['hand', 'snap-table', 'rules'].some((it) => custom_id === `${it}:${game}`),
      ));
  const hadIt = game !== undefined && leadsBack(world.sees(member, channel).at(-1));

  return ({ id, description, outcome }) => {
    if (!hadIt || runningGame() !== game) return false;
    const last = world.sees(member, channel).at(-1);
    // They asked to post something else for everybody, such as a leaderboard, or a new lobby with its pings.
    const posted = world.sees(member, channel).findLast((it) => !idFor(it, `join:${id}:${ON_PING}`));
    if (outcome?.state === 'answered' && outcome.message === posted && !posted.onlyFor) return false;
    assert.ok(leadsBack(last), `${description}, and was left with: ${last && textOf(last)}`);
    return true;
  };
}

import { entryOf, USUAL_BOX, type Box } from '../../src/games/snarkas/rules/box.js';
import { GEM_RANKS } from '../../src/games/snarkas/rules/cards.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import { idsOn } from './controls.js';
import type { World } from './world.js';

/** Gives the server a box at once. */
export function setBox({ store, guild }: World, gems = USUAL_BOX): void {
  store.settings.change(guild.id, { snarkas: { gems } });
}

/** The box's page of /settings, in any language. */
export async function boxPageOf(world: World, manager: Member): Promise<Message> {
  const { message } = await world.run(manager, '/settings');
  for (const id of ['settings:snarkas', 'equipment:snarkas'])
    await world.settled(world.discord.forge(manager, message, id));
  return message;
}

/** Enters a box by its page's menus, card by card. */
export async function enterBox(world: World, manager: Member, page: Message, box: Box): Promise<void> {
  const choose = (menu: RegExp, value: unknown) => {
    const customId = idsOn(page).find((id) => menu.test(id));
    return world.settled(world.discord.choose(manager, page, String(value), { customId }));
  };
  for (const rank of GEM_RANKS) {
    const [copies, gems] = entryOf(rank, box);
    await choose(/^equipment:/, rank);
    await choose(/:copies$/, copies);
    if (copies > 0) await choose(/:gems$/, gems);
  }
}

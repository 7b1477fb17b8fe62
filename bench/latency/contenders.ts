import { on } from 'node:events';
import { resolve } from 'node:path';
import { SECOND } from '../../src/lib/clock.js';
import { at } from '../../src/lib/lists.js';
import type { LocalDiscord } from '../../src/local-discord/local-discord.js';
import type { Message } from '../../src/local-discord/model.js';
import { ChildBot, type ChildOptions } from '../../test/support/child-bot.js';
import { readScreen } from '../../test/support/crowd/screen.js';
import { eventually, Venue } from '../../test/support/crowd/venue.js';
import { Relay, type Distance } from '../../test/support/network/relay.js';
import { bareBotCommand } from '../load/probed-bot.js';

const PATIENCE = 20 * SECOND;

/** A bot with one table, on a local Discord of its own. Presses reach it at once, and its requests go the distance. */
export interface Contender {
  readonly name: string;
  /** The milliseconds until Discord has what comes of one press. */
  play(): Promise<number>;
  close(): Promise<void>;
}

/** Two people at Snarkas. Without `cli`, it is this build. */
export async function snarkasBot(name: string, distance: Distance, cli?: string): Promise<Contender> {
  const { venue, close } = await start(distance, () => (cli ? [process.execPath, resolve(cli)] : undefined));
  const party = venue.addParty({ line: '/snarkas start turn_seconds:600', people: 2, playGap: () => null });
  party.play();
  await eventually(() => party.offer, PATIENCE);
  party.rest();
  return {
    name,
    close,
    play() {
      const { offer } = party;
      if (!offer) throw new Error(`${name} offers no play`);
      return timeUntil(
        venue.discord,
        () => party.choose(offer),
        (it) => it.onlyFor !== offer.message.onlyFor && readScreen(it).plays.length > 0,
      );
    },
  };
}

/** It acknowledges a press, and edits the message. */
export async function bareBot(distance: Distance): Promise<Contender> {
  const { venue, close } = await start(distance, bareBotCommand);
  const { discord } = venue;
  const channel = venue.addChannel();
  const ana = discord.addMember(channel.guild, 'Ana');
  await discord.run(ana, channel, '/table').done;
  const table = at(discord.visibleTo(ana, channel), 0);
  const press = (): unknown => discord.press(ana, table, 'Press');
  return { name: 'The bare bot', close, play: () => timeUntil(discord, press, (it) => it === table) };
}

async function start(
  distance: Distance,
  command: (venue: Venue) => ChildOptions['command'],
): Promise<{ venue: Venue; close: () => Promise<void> }> {
  const venue = await Venue.open({ seed: 1, rateLimits: true });
  const relay = await Relay.start(venue.discord.port, distance);
  const { cwd, env } = venue.child;
  const child = new ChildBot({
    cwd,
    env: { ...env, DISCORD_API_URL: relay.apiUrl },
    command: command(venue),
  });
  await child.waitFor(/Invite it with|The bare bot is ready/);
  return {
    venue,
    async close() {
      await child.stop('SIGKILL');
      relay.close();
      await venue.close();
    },
  };
}

async function timeUntil(
  discord: LocalDiscord,
  press: () => unknown,
  isIt: (message: Message) => boolean,
): Promise<number> {
  const changes = on(discord, 'message', { signal: AbortSignal.timeout(PATIENCE) });
  const began = performance.now();
  press();
  for await (const [message] of changes) if (isIt(message as Message)) break;
  return performance.now() - began;
}

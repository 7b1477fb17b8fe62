import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../src/lib/clock.js';
import { at, range } from '../../src/lib/lists.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import { Venue } from '../../test/support/crowd/venue.js';
import { Meter, type Traffic } from './meter.js';
import { ProbedBot } from './probed-bot.js';

/** An acknowledgement and an edit. */
const REQUESTS_PER_PRESS = 2;

/** Runs the bare bot like the bot: as many tables, requests to warm up, requests a second and seconds. */
export async function measureBare(
  { tables, warmUpRequests, requestsPerSecond }: Traffic & { tables: number },
  seconds: number,
  seed: number,
): Promise<Traffic> {
  if (requestsPerSecond === 0) throw new Error('The bot made no request');
  const venue = await Venue.open({ seed, rateLimits: true });
  const { discord, random } = venue;
  const channels = range(tables).map(() => venue.addChannel());
  const bot = new ProbedBot(venue, 'bare');
  const meter = new Meter(discord);
  let timer: NodeJS.Timeout | undefined;
  try {
    await bot.child.waitFor(/The bare bot is ready/);
    const posted: { member: Member; message: Message }[] = [];
    for (const channel of channels) {
      const member = discord.addMember(channel.guild, 'Ana');
      const command = discord.run(member, channel, '/table');
      await command.done;
      posted.push({ member, message: command.message });
    }

    const meanGap = (SECOND * REQUESTS_PER_PRESS) / requestsPerSecond;
    let dueAt = performance.now();
    const pressWhatIsDue = (): void => {
      // Exponential gaps, as among people who know nothing of each other.
      for (; dueAt <= performance.now(); dueAt -= meanGap * Math.log((random.int(2 ** 30) + 1) / 2 ** 30)) {
        const { member, message } = at(posted, random.int(tables));
        meter.time(discord.press(member, message, 'Press'));
      }
      timer = setTimeout(pressWhatIsDue, Math.max(0, dueAt - performance.now()));
    };
    pressWhatIsDue();
    await sleep((warmUpRequests / requestsPerSecond) * SECOND);
    return (await meter.measure(bot, seconds)).traffic;
  } finally {
    clearTimeout(timer);
    await bot.child.stop('SIGKILL');
    await venue.close();
  }
}

// A tournament of twelve on a real bot process, which is killed again and again until there is a champion.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { MODULES } from '../../../src/features/index.js';
import type { Tournament } from '../../../src/features/tournaments/rules/types.js';
import { StoredTournaments } from '../../../src/features/tournaments/sql.js';
import { MINUTE, SECOND } from '../../../src/lib/clock.js';
import { at, range } from '../../../src/lib/lists.js';
import { buttonsOf, textOf } from '../../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../../src/local-discord/model.js';
import { openStoreForReading } from '../../../src/store/store.js';
import { ChildBot } from '../child-bot.js';
import { eventually, loggedErrors, Venue } from '../crowd/venue.js';
import { answerTo } from './recovery.js';

const PLAYERS = 12;
const ROUNDS = 4;
const LONGEST_LIFE = 10 * MINUTE;
/** The requests in whose middle the bot is killed, one after the other. */
const AIMS = [
  /"name":"Round 1, table 2/,
  /Round 1, table [3-6].*"nonce"|"nonce".*Round 1, table [3-6]/,
  /is ready/,
  /"rules:/,
  /"rematch:/,
  /The next begins/,
  /🏆 Round 2, table/,
  /The game is on/,
  /Round 3 of/,
  /is the champion/,
];

/** Resolves to the number of kills. Throws if anything was lost, or happened twice. */
export async function runTournament(kind: string, seed: number): Promise<number> {
  const venue = await Venue.open({ seed, rateLimits: true });
  const { discord, random } = venue;
  const hall = venue.addChannel();
  const people = range(PLAYERS).map((it) => discord.addMember(hall.guild, `Player ${it + 1}`));
  const inHall = (pattern: RegExp): Message[] =>
    discord.visibleTo(null, hall).filter((it) => pattern.test(textOf(it)));
  let bot = await ChildBot.start(venue.child);
  let kills = 0;
  try {
    await answerTo(() => discord.run(at(people, 0), hall, `/tournament start game:${kind}`));
    const board = at(inHall(/^### 🏆/), 0);
    for (const member of people.slice(1)) await answerTo(() => discord.press(member, board, 'Join'));
    discord.fault = ({ body }) => {
      if (bot.process.killed || !AIMS[kills]?.test(JSON.stringify(body ?? null))) return undefined;
      bot.process.kill('SIGKILL');
      return { kind: 'reset', when: random.int(2) === 0 ? 'before' : 'after' };
    };
    discord.press(at(people, 0), board, 'Start');

    let before = stored(venue, hall).cup;
    for (let bornAt = Date.now(); !before.closed; await sleep(SECOND)) {
      assert.ok(Date.now() < bornAt + LONGEST_LIFE, `The tournament is stuck at:\n${textOf(board)}`);
      assert.deepEqual(loggedErrors(bot.output), []);
      if (bot.process.killed) {
        await bot.exited;
        await eventually(() => discord.connectedShards.length === 0, MINUTE);
        kills++;
        bot = new ChildBot(venue.child);
        await eventually(() => bot.process.killed || bot.stdout.includes('Invite it with'), 2 * MINUTE);
        bornAt = Date.now();
      }
      const { cup } = stored(venue, hall);
      checkNothingLost(before, cup);
      before = cup;
      for (const { pair, channelId, result } of cup.rounds.at(-1)?.matches ?? []) {
        const thread = hall.guild.channels.get(channelId ?? '');
        const two = pair.flatMap((it) => hall.guild.members.get(at(cup.entrants, it).userId) ?? []);
        if (thread && !result && !bot.process.killed) act(venue, kind, thread, two);
      }
    }

    const matches = before.rounds.flatMap((it) => it.matches);
    assert.equal(new Set(matches.map(({ pair }) => pair.toSorted().join())).size, (ROUNDS * PLAYERS) / 2);
    assert.deepEqual(stored(venue, hall).gameIds, matches.map(({ gameId }) => gameId).sort());
    assert.deepEqual([inHall(/^### 🏆/).length, inHall(/^## .* is the champion/).length], [1, 1]);
    assert.deepEqual(discord.traffic.malformed, []);
    return kills;
  } finally {
    await bot.stop('SIGKILL');
    await venue.close();
  }
}

/** Both get ready, and then one after the other gives the game up. */
function act({ discord, random }: Venue, kind: string, thread: Channel, two: Member[]): void {
  const member = at(two, random.int(2));
  const labelled = (label: string): Message | undefined =>
    discord
      .visibleTo(member, thread)
      .findLast((it) => buttonsOf(it).some((button) => button.label === label));
  for (const label of ['Ready', 'Yes, leave']) {
    const message = labelled(label);
    if (message) return void discord.press(member, message, label);
  }
  if (labelled('Rules')) discord.run(member, thread, `/${kind} leave`);
}

function checkNothingLost(before: Tournament, now: Tournament): void {
  for (const [round, { matches }] of before.rounds.entries())
    for (const [table, { pair, result, gameId, ready }] of matches.entries()) {
      const match = at(at(now.rounds, round).matches, table);
      assert.deepEqual(
        [pair, result ?? match.result, gameId ?? match.gameId],
        [match.pair, match.result, match.gameId],
      );
      assert.ok(
        ready.every((was, seat) => !was || match.ready[seat]),
        'A press of Ready was lost',
      );
    }
}

function stored({ database }: Venue, { guild }: Channel): { cup: Tournament; gameIds: string[] } {
  const store = openStoreForReading(database, MODULES);
  try {
    const gameIds = store.sql.rows<{ id: string }>('SELECT id FROM games ORDER BY id').map(({ id }) => id);
    return { cup: new StoredTournaments(store).latest(guild.id) as Tournament, gameIds };
  } finally {
    store.close();
  }
}

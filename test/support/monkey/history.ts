import { snarkas } from '../../../src/games/snarkas/rules/game.js';
import { formatPlay, legalPlays } from '../../../src/games/snarkas/rules/plays.js';
import { at } from '../../../src/lib/lists.js';
import type { Random } from '../../../src/lib/random.js';
import type { Member } from '../../../src/local-discord/model.js';
import type { Credit, Ending, PersonSeat, TableEntry, TableRecord } from '../../../src/tables/record.js';
import type { LogEntry } from '../../../src/tables/rules.js';
import { judge } from '../../../src/tables/verdict.js';
import { SNARKAS_DEFAULTS } from '../defaults.js';
import { clubIdOf } from '../places.js';
import type { World } from '../world.js';

/** Enough for both to have taken part, or for a round's gems too. */
const LENGTHS = [12, 12, 12, 50];

/** An SQL condition that leaves out the games made here, which take no time. */
export const WAS_PLAYED = "NOT (status = 'stopped' AND ended_at = created_at)";

/** Stores a game that the second of two people left, in their club. It is a real one, which an import can replay. */
export function saveShortGame(world: World, pair: readonly Member[], time: number, random: Random): void {
  const { guild } = at(pair, 0);
  const seats = pair.map(({ id, name }): PersonSeat => ({ userId: id, name, presence: 'here' }));
  const deal = snarkas.start(SNARKAS_DEFAULTS, seats.length, random);
  const log: LogEntry[] = [...deal.entries];
  const credits: Credit[] = [];
  let { state } = deal;
  for (let plays = at(LENGTHS, random.int(LENGTHS.length)); plays > 0 && !state.winners; plays--) {
    const before = state;
    const seat = state.turn;
    const play = formatPlay(at(legalPlays(snarkas.view(state, seat)), 0));
    const step = snarkas.apply(state, { seat, play, by: at(seats, seat).userId, at: time }, random);
    if ('refused' in step) throw new Error(step.refused);
    ({ state } = step);
    log.push(...step.entries);
    for (const { seat, gems, reason } of snarkas.earnings({
      before,
      state,
      seats,
      winners: [],
      ends: false,
      log: () => log,
    }))
      credits.push({ userId: at(seats, seat).userId, gems, reason, practice: false, at: time });
  }
  const leaving: TableEntry[] = [
    { type: 'presence', seat: 1, presence: 'left', at: time },
    { type: 'stop', reason: 'stopped', seat: 0, at: time },
  ];
  log.push(...leaving);
  const ending: Ending = { reason: 'stopped', by: 0, at: time, standings: snarkas.standings(state, seats) };
  const record: TableRecord = {
    id: world.discord.ids.next(),
    guildId: clubIdOf(guild),
    channelId: at([...guild.channels.keys()], 0),
    kind: 'snarkas',
    options: SNARKAS_DEFAULTS,
    status: 'stopped',
    hostId: at(seats, 0).userId,
    seats: seats.with(1, { ...at(seats, 1), presence: 'left' }),
    state,
    winners: [],
    createdAt: time,
    shelvedAt: null,
    ending,
  };
  const { games } = world.store;
  const evidence = { log, credits, tookPart: () => true, repeat: games.isRepeat(record) };
  games.save({ ...record, ...judge(record, ending, evidence) }, log, credits);
}

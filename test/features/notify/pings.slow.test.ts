// Every ping that the bot sends, whatever sent it, is held to what the members did.
import { expect, test } from 'vitest';
import { finishers, type Duel } from '../../../src/features/duels/duel.js';
import { StoredDuels } from '../../../src/features/duels/sql.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../../src/lib/clock.js';
import { at } from '../../../src/lib/lists.js';
import { seededRandom, shuffled } from '../../../src/lib/random.js';
import { menusOf, optionsOf, textOf } from '../../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../../src/local-discord/model.js';
import { findGames } from '../../../src/store/games/game-rows.js';
import { isPerson, type TableRecord } from '../../../src/tables/record.js';
import { idFor, idsOn, usableIdsOn } from '../../support/controls.js';
import { openWorld } from '../../support/open-world.js';
import { bar } from '../../tables/waiting.js';
import { play } from '../daily/players.js';
import { Server } from '../standings/server.js';

const STEPS = 160;
/** The seed of the club that duels too. */
const DUELLING = 7;
const COMMANDS = ['', 'turn_hours:1', 'turn_hours:1', 'thread:true'].map(
  (it) => `/snarkas start goal:0 ${it}`,
);
const PRESSED =
  /^(join|start|leave|add-computer|accept|reopen|rematch|next|hand|cup-join|cup-again|cup-ready|duel-decline|duel-return):/;

class Club {
  readonly faults: string[] = [];
  /** Pings by the handler of their first button. Those for subscribers are `notify`. */
  readonly kinds = new Set<string>();
  private readonly people: Member[];
  private readonly random;
  /** Channel and member. */
  private readonly asked = new Set<string>();
  private readonly toldAt = new Map<string, number[]>();
  private readonly barred = new Set<string>();
  private readonly entrants = new Set<string>();
  private readonly duelPings = new Set<string>();

  constructor(
    private readonly server: Server,
    seed: number,
  ) {
    this.random = seededRandom(seed);
    this.people = [server.ana, server.ben, server.cy, server.di, server.member('Ed'), server.member('Flo')];
    server.world.discord.on('message', (message, change) => {
      if (change !== 'created') return;
      for (const userId of message.pinged) {
        const fault = this.faultOf(message, userId);
        if (fault) this.faults.push(`${fault}: ${userId} in "${textOf(message)}"`);
      }
    });
  }

  async step(number: number): Promise<void> {
    const { server } = this;
    const { world } = server;
    const member = this.pick(this.people);
    const roll = this.random.int(100);
    if (number === STEPS / 2) this.barred.add((bar(server, member), member.id));
    else if (number % 50 === 49) await this.erase(member);
    else if (number < 4 || roll < 6) await this.toggle(member);
    else if (roll < 16) await server.run(member, this.pick(COMMANDS));
    else if (roll < 19) await server.run(member, `/snarkas start opponent:${this.pick(this.people).id}`);
    else if (roll < 21) await this.openTournament(member);
    else if (roll < 25) await server.concede(member, '/snarkas stop');
    else if (roll < 26) await world.restart(MINUTE);
    else if (roll < 34) await world.advance(this.pick([2 * MINUTE, 11 * MINUTE, 70 * MINUTE]));
    else await this.pressSomething(member);
    await world.advance(2 * SECOND);
  }

  /** Each may play their round, begin it, or leave it. */
  async duel(): Promise<void> {
    const { world } = this.server;
    const [challenger, opponent] = [this.pick(this.people), this.pick(this.people)];
    const card = await this.server.run(challenger, `/snarkas duel opponent:${opponent.id}`);
    for (const member of shuffled([challenger, opponent], this.random)) {
      const plays = this.pick([0, 1, 24, 24]);
      if (plays === 0 || !idFor(card, 'duel') || (card.onlyFor && member !== challenger)) continue;
      const { message: screen } = await world.press(member, 'Play', card);
      await play(world, [{ member, screen, habit: this.random.int(2) }], plays);
    }
  }

  private faultOf(ping: Message, userId: string): string | null {
    const { store, clock } = this.server.world;
    const [handler = '', id = ''] = idsOn(ping)[0]?.split(':') ?? [];
    const wish = idFor(ping, 'notify');
    this.kinds.add(wish ? 'notify' : handler);
    if (this.barred.has(userId)) return 'barred';
    if (!this.people.some((it) => it.id === userId)) return 'erased';
    const duel = new StoredDuels(store).find(id);
    if (duel) return this.faultInDuel(duel, userId);
    const table = store.games.find(id);
    if (!table) return this.entrants.has(userId) ? null : 'no entrant';
    if (!wish) return this.isAwaited(table, userId) ? null : 'not awaited';

    const before = this.toldAt.get(userId) ?? [];
    const within = (span: number) => before.filter((time) => clock.now() - time < span).length;
    this.toldAt.set(userId, [...before, clock.now()]);
    if (!this.asked.has(`${wish.split(':')[1]} ${userId}`)) return 'never asked';
    if (table.hostId === userId) return 'their own table';
    return within(HOUR) > 0 || within(DAY) >= 3 ? 'too often' : null;
  }

  /** A duel pings its opponent once before they begin, and whoever finished first once when it has ended. */
  private faultInDuel(duel: Duel, userId: string): string | null {
    const ping = `${duel.id} ${duel.ending ? 'result' : 'invitation'}`;
    if (this.duelPings.has(ping)) return 'twice';
    this.duelPings.add(ping);
    const [, opponent] = duel.sides;
    const awaited = duel.ending ? finishers(duel)[0] : opponent.roundId ? null : opponent;
    return awaited?.userId === userId ? null : 'not awaited';
  }

  /** They sit, queue or are challenged at that table, or did at the one that it follows. */
  private isAwaited(table: TableRecord, userId: string): boolean {
    const earlier = findGames(this.server.world.store.sql, 'ended_at IS NOT NULL').filter(
      ({ id, sequelId }) => sequelId === table.id || id === table.origin?.id,
    );
    return [table, ...earlier].some(
      ({ seats, queue = [], opponentId }) =>
        opponentId === userId || [...seats.filter(isPerson), ...queue].some((it) => it.userId === userId),
    );
  }

  private async toggle(member: Member): Promise<void> {
    const { world, channel } = this.server;
    const menu = await this.server.run(member, '/play');
    const answer = textOf((await world.press(member, 'Notify me', menu)).message);
    if (answer.startsWith('🔔')) this.asked.add(`${channel.id} ${member.id}`);
    else this.asked.delete(`${channel.id} ${member.id}`);
  }

  private openTournament(member: Member): Promise<Message> {
    this.entrants.add(member.id);
    return this.server.run(member, '/tournament start starts_in_hours:1 rounds:1');
  }

  /** They never come back, and a newcomer takes their place. */
  private async erase(member: Member): Promise<void> {
    const { server, people } = this;
    const question = await server.run(member, '/forget-me');
    people[people.indexOf(member)] = server.member(`New ${member.name}`);
    await server.world.press(member, 'Yes, erase my data', question);
  }

  private async pressSomething(member: Member): Promise<void> {
    const { world, guild } = this.server;
    const channels: Channel[] = [...guild.channels.values()];
    const hand = channels.map((it) => world.handInTurn(member, it)).find(Boolean);
    if (hand && menusOf(hand).length > 0)
      return void (await world.choose(member, hand, optionsOf(hand)[0]!.value));
    const controls = channels
      .flatMap((it) => world.sees(null, it).slice(-4))
      .flatMap((message) => usableIdsOn(message).flatMap((id) => (PRESSED.test(id) ? { message, id } : [])));
    if (controls.length === 0) return;
    const { message, id } = this.pick(controls);
    if (id.startsWith('cup-')) this.entrants.add(member.id);
    await world.settled(world.discord.press(member, message, id));
  }

  private pick<T>(items: readonly T[]): T {
    return at(items, this.random.int(items.length));
  }
}

test('pings reach only those who asked or are awaited, and never the barred or the erased', async () => {
  const kinds = new Set<string>();
  for (const seed of [1, 2, 3, 4, 5, 6, DUELLING]) {
    const world = await openWorld({ seed });
    const club = new Club(new Server(world), seed);
    await world.settle();
    for (let step = 0; step < STEPS; step++) {
      await club.step(step);
      if (seed === DUELLING && step % 8 === 0) await club.duel();
    }
    expect(club.faults, `seed ${seed}`).toEqual([]);
    for (const kind of club.kinds) kinds.add(kind);
  }
  const sent = ['notify', 'join', 'start', 'leave', 'accept', 'hand', 'rematch', 'cup-join', 'cup-ready'];
  expect([...kinds]).toEqual(expect.arrayContaining([...sent, 'duel', 'duel-compare']));
});

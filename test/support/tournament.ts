import assert from 'node:assert/strict';
import { matchesOf } from '../../src/features/tournaments/rules/tournament.js';
import type { Tournament } from '../../src/features/tournaments/rules/types.js';
import { StoredTournaments } from '../../src/features/tournaments/sql.js';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { at, range } from '../../src/lib/lists.js';
import { optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../src/local-discord/model.js';
import { concede } from './controls.js';
import { SnapGame } from './snap.js';
import type { World } from './world.js';

/** A pair that has been called, and has no result yet. */
export interface Called {
  readonly people: Member[];
  readonly channel: Channel;
  readonly call: Message;
  readonly gameId: string | null;
}

/** Plays a tournament as its people would. The first of them is its organiser. */
export class Cup {
  private readonly snaps = new Set<string>();

  static async signUp(world: World, people: Member[] | number, options = ''): Promise<Cup> {
    const all = Array.isArray(people)
      ? people
      : world.people(...range(people).map((it) => `Player ${it + 1}`));
    const opened = await world.run(at(all, 0), `/tournament start ${options}`.trim());
    for (const member of all.slice(1)) await world.press(member, 'Join', opened.message);
    return new Cup(world, opened.id, all);
  }

  static async start(...given: Parameters<typeof Cup.signUp>): Promise<Cup> {
    const cup = await Cup.signUp(...given);
    await cup.world.press(at(cup.people, 0), 'Start');
    await cup.breathe();
    return cup;
  }

  constructor(
    readonly world: World,
    readonly id: string,
    readonly people: Member[],
  ) {}

  get record(): Tournament {
    return new StoredTournaments(this.world.store).find(this.id) as Tournament;
  }

  /** Every copy of the tournament's own message. */
  get boards(): Message[] {
    return this.world.sees(null).filter((it) => /^### 🏆 .* tournament/.test(textOf(it)));
  }

  get text(): string {
    return this.boards.map(textOf).join('\n\n');
  }

  get endings(): Message[] {
    return this.world.sees(null).filter((it) => /^## .*champion/.test(textOf(it)));
  }

  get called(): Called[] {
    const { record, world } = this;
    return matchesOf(record).flatMap(({ pair, channelId, messageId, gameId, result }) => {
      const channel = world.guild.channels.get(channelId ?? '');
      const call = channel && world.sees(null, channel).find(({ id }) => id === messageId);
      const people = pair.map((it) => world.guild.members.get(at(record.entrants, it).userId) as Member);
      return channel && call && !result ? { people, channel, call, gameId } : [];
    });
  }

  /** Lets rate limits pass, and a break between rounds. */
  async breathe(): Promise<void> {
    await this.world.advance(11 * SECOND);
  }

  async ready({ people, call }: Called): Promise<void> {
    for (const member of people) await this.world.press(member, 'Ready', call);
  }

  /** Whoever joined later gives the game up. */
  async concede({ people, channel }: Called): Promise<void> {
    const loser = people.reduce((a, b) => (BigInt(a.id) > BigInt(b.id) ? a : b));
    await concede(this.world, loser, `/${this.record.kind} leave`, channel);
  }

  /** Gets every pair ready and plays all tables at once, until `done` holds or the last message is posted. */
  async play(done: () => unknown = () => false): Promise<void> {
    const { world } = this;
    const until = world.clock.now() + 600 * MINUTE;
    while (!done() && !this.record.closed) {
      assert.ok(world.clock.now() < until, `The tournament is stuck at:\n${this.text}`);
      for (const pair of this.called) await (pair.gameId ? this.playOn(pair, pair.gameId) : this.ready(pair));
      await world.advance(2 * SECOND);
    }
  }

  /** Concedes every game, to the end. */
  async hurry(): Promise<void> {
    for (let steps = 0; !this.record.closed; steps++) {
      assert.ok(steps < 30, `The tournament is stuck at:\n${this.text}`);
      for (const pair of this.called) {
        if (!pair.gameId) await this.ready(pair);
        await this.concede(pair);
      }
      await this.breathe();
    }
  }

  /** Throws unless it has ended with one message, one champion, one game for each match, and no pair twice. */
  checkEnded(rounds: number): void {
    const { record, world } = this;
    const matches = record.rounds.flatMap((it) => it.matches);
    const games = world.store.sql.rows<{ id: string }>('SELECT id FROM games ORDER BY id');
    assert.equal(record.rounds.length, rounds);
    assert.equal(new Set(matches.map(({ pair }) => pair.toSorted().join())).size, matches.length);
    assert.deepEqual(
      games.map(({ id }) => id),
      matches.map(({ gameId }) => gameId).sort(),
    );
    assert.deepEqual([this.boards.length, this.endings.length], [1, 1]);
    const { name } = at(record.entrants, record.ending?.champion ?? -1);
    assert.ok(textOf(at(this.endings, 0)).startsWith(`## 🏆 ${name} is the champion`));
  }

  private async playOn({ people, channel }: Called, gameId: string): Promise<void> {
    const { world } = this;
    if (this.record.kind === 'snap') {
      if (!this.snaps.has(gameId)) new SnapGame(world, gameId, people, channel).callMatches();
      this.snaps.add(gameId);
      if (world.withButton(null, 'Resume', channel)) await world.press(at(people, 0), 'Resume', channel);
      return;
    }
    const [member, hand] =
      people.map((it) => [it, world.handInTurn(it, channel)] as const).find((it) => it[1]) ?? [];
    if (member && hand) world.discord.choose(member, hand, at(optionsOf(hand), 0).value);
  }
}

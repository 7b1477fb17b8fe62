import { setTimeout as sleep } from 'node:timers/promises';
import { VARIANTS } from '../../src/games/snap/rules/options.js';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { at, range } from '../../src/lib/lists.js';
import type { Party } from '../../test/support/crowd/party.js';
import { eventually, Venue } from '../../test/support/crowd/venue.js';
import type { Memory } from './probe.js';
import { ProbedBot } from './probed-bot.js';

const PARTIES = 20;
const RETRY = 5 * SECOND;
const LONGEST_GAME = 10 * MINUTE;
const WARM_UP_GAMES = 500;
/** One game in this many is a Snarkas game that is played to its end, pictures and all. */
const PLAYED_OUT_EVERY = 200;
/** By then the bot's threads have ended. */
const REST = MINUTE + 2 * SECOND;

export interface HeapFigures {
  readonly games: number;
  readonly playedOut: number;
  readonly seconds: number;
  readonly before: Memory;
  readonly after: Memory;
  readonly errors: string[];
}

/**
 * Ends game after game as fast as one bot can, without rate limits. Most are cut short: Snap by a walkover, and
 * Snarkas by `stop` after a play. The heap is compared with that of the same bot, warmed up and at rest.
 */
export class GameMill {
  private readonly playingOut = new Set<Party>();
  private bot!: ProbedBot;
  private restingSince = 0;
  private begun = 0;
  private playedOut = 0;

  static async warmUp(seed: number): Promise<GameMill> {
    const mill = new GameMill(await Venue.open({ seed, rateLimits: false }));
    for (const index of range(PARTIES)) mill.seat(index);
    mill.bot = await ProbedBot.start(mill.venue);
    await mill.play(WARM_UP_GAMES);
    return mill;
  }

  private constructor(private readonly venue: Venue) {}

  async measure(games: number, snapshot?: string): Promise<HeapFigures> {
    const before = await this.memoryAtRest();
    const began = Date.now();
    this.playedOut = 0;
    await this.play(games);
    const seconds = (Date.now() - began) / SECOND;
    const after = await this.memoryAtRest(snapshot);
    const errors = this.bot.errors();
    return { games, playedOut: this.playedOut, seconds, before, after, errors };
  }

  async close(): Promise<void> {
    await this.bot.child.stop('SIGKILL');
    await this.venue.close();
  }

  private seat(index: number): void {
    const variant = at(VARIANTS, Math.floor(index / 2) % VARIANTS.length);
    const party: Party = this.venue.addParty({
      line: index % 2 === 0 ? '/snarkas start' : `/snap start variant:${variant}`,
      people: 2,
      playGap: (turn) => (turn === 0 || this.playingOut.has(party) ? 0 : null),
    });
  }

  private async play(games: number): Promise<void> {
    const last = this.begun + games;
    let owed = 0;
    await Promise.all(
      this.venue.parties.map(async (party) => {
        while (this.begun < last) {
          if (this.begun++ % PLAYED_OUT_EVERY === 0) owed++;
          const playOut = owed > 0 && party.kind === 'snarkas';
          if (playOut) owed--;
          await this.playOne(party, playOut);
        }
      }),
    );
    this.restingSince = Date.now();
  }

  private async playOne(party: Party, playOut: boolean): Promise<void> {
    const ready = (): boolean => (party.kind === 'snap' ? party.inGame : party.offer?.screen.turn === 1);
    let ended = false;
    const onScreen = ({ kind }: { kind: string }): void => {
      ended ||= kind === 'ending';
      if (ended) party.rest();
    };
    if (playOut) this.playingOut.add(party);
    party.on('screen', onScreen).play();
    if (!playOut) await eventually(ready, RETRY);
    for (const end = Date.now() + LONGEST_GAME; !ended; await eventually(() => ended, RETRY)) {
      if (Date.now() > end)
        throw new Error(`A game never ended. Its table shows:\n${party.table?.screen.text}`);
      if (!playOut && party.inGame)
        party.run(party.host, party.kind === 'snap' ? '/snap leave' : '/snarkas stop');
    }
    party.off('screen', onScreen);
    if (this.playingOut.delete(party)) this.playedOut++;
  }

  private async memoryAtRest(snapshot?: string): Promise<Memory> {
    await sleep(Math.max(0, this.restingSince + REST - Date.now()));
    return this.bot.ask('memory', { snapshot });
  }
}

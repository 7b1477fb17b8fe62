import assert from 'node:assert/strict';
import type { SnarkasRecord } from '../../../src/games/snarkas/table/snarkas-table.js';
import { SECOND } from '../../../src/lib/clock.js';
import { menusOf, textOf } from '../../../src/local-discord/message-parts.js';
import type { Guild, Message } from '../../../src/local-discord/model.js';
import { findGames } from '../../../src/store/games/game-rows.js';
import { isAnonymous } from '../../../src/tables/anonymous.js';
import { isPerson, seatOf, type TableEntry } from '../../../src/tables/record.js';
import type { TurnAction } from '../../../src/tables/rules.js';
import type { Message as View } from '../../../src/views/components.js';
import { fitsPhone } from '../../../src/views/fit/height.js';
import { lacksChromium, launchBrowser } from '../browser.js';
import { idsOn } from '../controls.js';
import { Phone } from '../phone.js';
import { clubIdOf } from '../places.js';
import type { World } from '../world.js';

/** The menu of a hand, at a table or in a private round. */
const HAND = /^(?:daily-|duel-)?play:(\d+):(\d+)/;

/** Looks at every message of the bot's, and remembers when each table and each turn's hand could be seen. */
export class Screens {
  /** The turns that ran out where there is no bot, and were held against what had been shown. */
  readonly missedTurns = new Set<string>();
  private readonly leaks: string[] = [];
  /** Too tall for a phone by the bot's own estimate, which errs on that side. */
  private readonly tall: Message[] = [];
  /** By game, when everybody was shown its table. */
  private readonly tables = new Map<string, number[]>();
  /** By game and turn, when its plays were first on offer. */
  private readonly offers = new Map<string, number>();

  constructor(private readonly world: World) {
    world.discord.on('message', (message, change) => {
      if (!message.author && (change === 'created' || change === 'edited')) this.see(message);
    });
  }

  /** When everybody was last shown that game's table. */
  shownAt(gameId: string): number {
    return this.tables.get(gameId)?.at(-1) ?? -Infinity;
  }

  /** Draws those that may be too tall for a phone, and returns a line for each that is. */
  async misfits(): Promise<string[]> {
    if (this.tall.length === 0 || lacksChromium()) return [];
    const browser = await launchBrowser();
    try {
      const phone = await Phone.open(browser, this.world);
      return await phone.misfits(this.tall).finally(() => phone.close());
    } finally {
      await browser.close();
    }
  }

  /** Throws if a message showed somebody's cards to another. */
  checkHidden(): void {
    assert.deepEqual(this.leaks, []);
  }

  /** Throws if a game or a turn was lost to what the bot could not show, while that place lacked the bot. */
  checkNothingMissed(guild: Guild): void {
    const { store } = this.world;
    const until = guild.hasBot ? guild.joinedAt : Infinity;
    for (const game of findGames(store.sql, 'guild_id = ? AND state NOT NULL', clubIdOf(guild))) {
      const { id, ending, kind } = game;
      assert.ok(ending?.reason !== 'lost-channel' || ending.at > until, `${id} did not outlive its tokens`);
      if (kind === 'snarkas') this.checkTurns(game as SnarkasRecord, until);
    }
  }

  private checkTurns({ id, seats, options, createdAt }: SnarkasRecord, until: number): void {
    const isHere = seats.map((it) => isPerson(it));
    let [turn, since] = [0, createdAt];
    for (const entry of this.world.store.games.log(id) as (TableEntry | ({ type: 'play' } & TurnAction))[]) {
      if (entry.type === 'presence') isHere[entry.seat] = entry.presence === 'here';
      if (entry.type !== 'play') continue;
      if (isHere[entry.seat] && entry.by.startsWith('computer:') && entry.at < until) {
        const latest = entry.at - options.turn_seconds * SECOND;
        const what = `Turn ${turn} of ${id} ran out at ${entry.at}, and`;
        const offeredAt = this.offers.get(`${id}:${turn}`) ?? Infinity;
        assert.ok(offeredAt <= latest, `${what} its hand was shown at ${offeredAt}`);
        const wasShown = this.tables.get(id)?.some((time) => time >= since && time <= latest);
        assert.ok(wasShown, `${what} its table was not shown in time`);
        this.missedTurns.add(`${id}:${turn}`);
      }
      [turn, since] = [turn + 1, entry.at];
    }
  }

  private see(message: Message): void {
    const now = this.world.clock.now();
    if (!fitsPhone({ components: message.components as View['components'] })) this.tall.push({ ...message });
    const gameId = message.onlyFor ? undefined : tableOn(message);
    if (gameId) this.tables.set(gameId, [...(this.tables.get(gameId) ?? []), now]);
    for (const menu of menusOf(message)) {
      const [, id = '', turn] = HAND.exec(menu.custom_id) ?? [];
      if (!id || menu.type !== 3) continue;
      if (!menu.disabled && !this.offers.has(`${id}:${turn}`)) this.offers.set(`${id}:${turn}`, now);
      const cards = menu.options.map(({ value }) => /^\w+?\*?(?=x|$)/.exec(value)?.[0]);
      if (!this.areOwn(message.onlyFor, id, Number(turn), cards))
        this.leaks.push(
          `Hidden cards of ${id} went to ${message.onlyFor ?? 'everybody'}: ${textOf(message)}`,
        );
    }
  }

  /** The cards can be compared only while the game still stands at that turn. */
  private areOwn(userId: string | null, gameId: string, turn: number, cards: readonly unknown[]): boolean {
    const { store } = this.world;
    if (userId === null) return false;
    const game = store.sql.db.open ? (store.games.find(gameId) as SnarkasRecord | null) : null;
    if (game?.state?.turnNumber !== turn) return true;
    const seat = seatOf(game, userId);
    if (seat === null) return game.seats.some((it) => isPerson(it) && isAnonymous(it.userId));
    const hand: readonly unknown[] = game.state.hands[seat] ?? [];
    return cards.every((card) => hand.includes(card));
  }
}

/** The game whose running table this is. */
export function tableOn(message: Message): string | undefined {
  const ids = idsOn(message);
  const gameId = ids.find((it) => /^(hand|snap):/.test(it))?.split(':')[1];
  return ids.includes(`rules:${gameId}`) ? gameId : undefined;
}

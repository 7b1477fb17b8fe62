import { StoredDuels } from '../../../src/features/duels/sql.js';
import { StoredTournaments } from '../../../src/features/tournaments/sql.js';
import { SECOND } from '../../../src/lib/clock.js';
import { buttonsOf, textOf } from '../../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../../src/local-discord/model.js';
import { isSeated } from '../../../src/tables/record.js';
import { kindOf, usableIdsOn } from '../controls.js';
import { nameOf, type Phone } from '../phone.js';
import type { World } from '../world.js';
import type { Crowd, Press } from './crowd.js';

const GAP = { shortest: 40, longest: 250 };
/** Where messages are, who was last heard of, and what the bot works out by itself. */
const BOOKKEEPING = ['placements', 'pulse', 'locales', 'deferrals'];

/** People tap it several times on purpose, and the lobby shows each computer that they have added. */
const COUNTS_TAPS = 'add-computer';

/** They lead to a game or its rules. All that they store is that a game was taken up again, or waits for its reader. */
const WAYS = ['hand', 'snap-table', 'rules'];

/** Whether the answer to the first tap is on the screen by the second. */
const TIMINGS = ['answered', 'unanswered'] as const;

/** Taps twice on each kind of button on each kind of screen that the bot shows, and notes what the second tap costs. */
export class DoubleTaps {
  readonly faults: string[] = [];
  /** The handlers of the buttons that were tapped. */
  readonly handlers = new Set<string>();
  private readonly world: World;
  private readonly done = new Set<string>();
  /** The newest is the last. `was` is the message as it then stood. */
  private readonly screens: { message: Message; was: Message }[] = [];
  private created: Message[] = [];

  constructor(
    private readonly crowd: Crowd,
    private readonly phone: Phone,
  ) {
    this.world = crowd.world;
    this.world.discord.on('message', (message, change) => {
      if (change === 'created') this.created.push(message);
      if (!message.deleted) this.screens.push({ message, was: { ...message } });
    });
  }

  /** Taps what was shown since the last time, and all that it leads to. */
  async catchUp(): Promise<void> {
    await this.world.settle();
    for (let screen; (screen = this.screens.at(-1));) {
      const tap = this.nextOn(screen.message, screen.was);
      if (tap) await this.tapTwice(tap.press, screen.was, tap.timing);
      else this.screens.pop();
    }
  }

  private nextOn(message: Message, was: Message): { press: Press; timing: (typeof TIMINGS)[number] } | null {
    const { onlyFor } = message;
    // A private page can be pressed as it was, but a table has moved on.
    const isCurrent = was.components === message.components;
    if (message.deleted || message.dismissed || !(onlyFor || isCurrent)) return null;
    const ids = buttonsOf(was).flatMap((it) => (it.disabled ? [] : (it.custom_id ?? [])));
    const screen = [...new Set(usableIdsOn(was).map(handlerOf))].join();
    for (const customId of ids) {
      for (const member of this.crowd.people.filter(({ id }) => (onlyFor ?? id) === id))
        for (const timing of TIMINGS) {
          const where = timing === 'answered' ? screen : Boolean(onlyFor);
          const key = [where, kindOf(customId), onlyFor ? '' : this.partOf(member, customId), timing].join(
            ' ',
          );
          if (this.done.has(key)) continue;
          this.done.add(key);
          return { press: { member, message, customId, stale: true }, timing };
        }
    }
    return null;
  }

  /** What a member is to whatever a public button is about. */
  private partOf(member: Member, customId: string): string {
    const { store } = this.world;
    const id = customId.split(':')[1] ?? '';
    const table = store.games.find(id);
    if (table) return table.hostId === member.id ? 'host' : String(isSeated(table, member.id));
    const others = new StoredDuels(store).find(id)?.sides ?? new StoredTournaments(store).find(id)?.entrants;
    const place = others?.findIndex(({ userId }) => userId === member.id);
    return String(place === undefined ? member === this.crowd.owner : Math.min(place, 1));
  }

  private async tapTwice(press: Press, was: Message, timing: (typeof TIMINGS)[number]): Promise<void> {
    const { world, crowd, phone } = this;
    const { member, message, customId } = press;
    // Or it would be the third tap.
    world.clock.advance(3 * SECOND);
    await world.settle();
    if (message.deleted) return;
    const spots = timing === 'answered' && (await phone.spotsOf(was, customId));
    const before = message.components;
    this.created = [];
    const first = await world.settled(await crowd.press(press));
    if (first.state === 'answered') this.handlers.add(handlerOf(customId));
    await world.advance(GAP.shortest + crowd.random.int(GAP.longest - GAP.shortest + 1));

    const isSeen = (it: Message): boolean =>
      !it.deleted && it.channel === message.channel && (it.onlyFor ?? member.id) === member.id;
    const shown = [message, ...this.created]
      .filter(isSeen)
      .map((it) => ({ live: it, was: it.components === before ? was : { ...it } }));
    const hits = spots
      ? await phone.buttonsAt(
          spots,
          shown.map((it) => it.was),
        )
      : [{ message: was, customId }];
    if (hits.length === 0) return;
    const hit = crowd.pick(hits);
    const target = shown.find((it) => it.was === hit.message)?.live ?? message;
    if (target.deleted) return;
    const costs = await this.costsOf(
      { member, message: target, customId: hit.customId, stale: true },
      customId,
    );
    if (costs.length > 0 && handlerOf(customId) !== COUNTS_TAPS)
      this.faults.push(
        `${kindOf(customId)} (${timing}), then ${kindOf(hit.customId)}: ${costs.join(', ')}. On ${nameOf(was)}`,
      );
  }

  /** On the same button it may not even leave another private message. */
  private async costsOf(second: Press, first: string): Promise<string[]> {
    const { world } = this;
    const earlier = this.created;
    const [stored, errors] = [this.stored(), world.errors.length];
    const isPrivate = (it: Message): boolean => it.onlyFor !== null && !it.deleted;
    const privatesBefore = earlier.filter(isPrivate).length;
    const deletions = { count: 0 };
    const onChange = (it: Message, change: string): void =>
      void (deletions.count += Number(change === 'deleted' && !it.onlyFor));
    world.discord.on('message', onChange);
    this.created = [];
    const { state } = await world.settled(
      second.customId === first
        ? world.discord.forge(second.member, second.message, first)
        : await this.crowd.press(second),
    );
    world.discord.off('message', onChange);
    const now = this.stored();
    const posts = this.created.filter((it) => !it.onlyFor && !it.deleted);
    const added = [...earlier, ...this.created].filter(isPrivate);
    return [
      ...Object.keys(now).flatMap((table) =>
        now[table] === stored[table] || WAYS.includes(handlerOf(second.customId))
          ? []
          : `it changed ${table}`,
      ),
      // A table that comes down takes its old copy away.
      ...(posts.length > deletions.count ? ['it posted'] : []),
      ...(posts.some(({ pinged }) => pinged.length > 0) ? ['it pinged'] : []),
      ...(state !== 'answered' || world.errors.length > errors ? ['it failed'] : []),
      ...(second.customId === first && added.length > privatesBefore
        ? [`it added "${textOf(added.at(-1)!).slice(0, 60)}"`]
        : []),
    ];
  }

  private stored(): Record<string, string> {
    const { sql } = this.world.store;
    const tables = sql.column<string>("SELECT name FROM sqlite_master WHERE type = 'table'");
    return Object.fromEntries(
      tables
        .filter((it) => !BOOKKEEPING.includes(it))
        .map((it) => [it, JSON.stringify(sql.rows(`SELECT * FROM ${it}`))]),
    );
  }
}

function handlerOf(customId: string): string {
  return customId.split(':')[0]!;
}

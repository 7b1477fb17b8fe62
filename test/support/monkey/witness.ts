import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import type { Tournament } from '../../../src/features/tournaments/rules/types.js';
import type { Guild, Member } from '../../../src/local-discord/model.js';
import type { FullGame } from '../../../src/store/games/format.js';
import type { Store } from '../../../src/store/store.js';
import { exportText } from '../../../src/store/transfer/export.js';
import { isPerson, type Person, type Seat } from '../../../src/tables/record.js';
import { clubIdOf } from '../places.js';
import type { World } from '../world.js';

const TAG = /^!\d{4}!/;
const LONGEST_NAME = 32;

/** A person's time in one club, from one erasure to the next. Their name begins with its tag, so a name tells when it was taken. */
interface Life {
  readonly tag: string;
  readonly member: Member;
  /** When they, or somebody entitled to, asked for its erasure. */
  askedAt?: number;
  /** From then on no message may name it. */
  isSilenced?: boolean;
  /** The games that it was seen in. */
  readonly games: Set<string>;
}

/** What a copy of the data holds of people, each piece under a description of it. */
export type Holdings = ReadonlyMap<string, { readonly life: Life; readonly item: string }>;

/** Keeps its own record of who asked to be erased, and holds the bot to it both ways. */
export class Witness {
  private readonly lives = new Map<string, Life>();
  /** Those who were erased from a club, and have done nothing there and been picked for nothing since. */
  private readonly gone = new Map<Member, Life>();
  private readonly leaks: string[] = [];
  private expected: Holdings = new Map();

  constructor(
    private readonly world: World,
    private readonly people: readonly Member[],
  ) {
    for (const member of people) this.beginLife(member);
    world.discord.on('message', ({ channel, author, content, components, pinged }, change) => {
      if (change === 'created' && !author) this.hear(channel.guild, [content, components, pinged]);
      if (change === 'edited') this.hear(channel.guild, [content, components]);
    });
    world.discord.on(
      'announcement',
      (guild, event, data) => event === 'THREAD_CREATE' && this.hear(guild, data),
    );
  }

  /** Somebody acts, with any ids that their command or press holds. */
  sees(member: Member, given: unknown): void {
    const text = member.id + JSON.stringify(given);
    for (const it of this.gone.keys())
      if (it.guild === member.guild && text.includes(it.id)) this.gone.delete(it);
  }

  /** Notes a request to erase somebody. Call what it returns once no message from before can still be on its way. */
  asked(member: Member): () => void {
    const life = this.lifeOf(member.name);
    assert.ok(life, `${member.name} is not watched`);
    life.askedAt = this.world.clock.now();
    this.gone.set(member, life);
    this.beginLife(member);
    return () => void (life.isSilenced = true);
  }

  /** Throws if the store has lost anything of somebody who didn't ask. Returns what it holds now. */
  checkKept(store = this.world.store): Holdings {
    const held = this.holdingsOf(store);
    const lost = [...this.expected].filter(([what, { life }]) => !life.askedAt && !held.has(what));
    assert.deepEqual(
      lost.map(([what]) => what),
      [],
      'Somebody was erased who did not ask',
    );
    return (this.expected = held);
  }

  /** A restore goes back to what its backup held. */
  restores(backup: Holdings): void {
    this.expected = backup;
  }

  /** An import adds the games and tournaments that the store lacks, and a later revision replaces a tournament. */
  imports(file: Holdings, text: string, { sql }: Store): void {
    const revisions = new Map(
      sql
        .rows<{ id: string; revision: number | null }>(
          `SELECT id, state ->> 'revision' AS revision FROM tournaments UNION ALL SELECT id, NULL FROM games`,
        )
        .map(({ id, revision }) => [id, revision]),
    );
    const { tournaments } = JSON.parse(text) as { tournaments: Tournament[] };
    const isReplaced = (item: string): boolean =>
      tournaments.some(({ id, revision }) => id === item && revision > (revisions.get(id) ?? -1));
    this.expected = new Map([
      ...[...this.expected].filter(([, { item }]) => !isReplaced(item)),
      ...[...file].filter(([, { item }]) => !revisions.has(item)),
    ]);
  }

  /** Throws if the database's files, its export or a message since names somebody who asked. No erasure may be running. */
  checkUnnamed(): void {
    const { store, databasePath } = this.world;
    assert.deepEqual(this.leaks, [], 'A message names somebody who was erased');
    this.checkCopy('The database', bytesOf(databasePath));
    this.checkExport([...exportText(store)].join(''));
  }

  checkExport(text: string, { ids = true } = {}): void {
    this.checkCopy('The export', text, { ids });
    const file = JSON.parse(text) as { games: FullGame[]; gems: { gameId: string }[] };
    const everything = Object.values<unknown>(file).flat() as ({ guildId?: string } | null)[];
    for (const { id, guild } of ids ? this.gone.keys() : []) {
      const club = JSON.stringify(everything.filter((it) => it?.guildId === clubIdOf(guild)));
      assert.deepEqual(tracesOf([id], club), [], 'The export names somebody in a club that erased them');
    }
    // Somebody who has come back has their id in it again, but only for what they did afterwards.
    const { games, gems } = file;
    const items = [...games.map((it) => [it.id, it] as const), ...gems.map((it) => [it.gameId, it] as const)];
    for (const { member, games: old } of this.erased)
      for (const [id, item] of items.filter(([id]) => old.has(id))) {
        const isTheirsAgain = games.some((it) => it.id === id && this.hasSatDownSince(member, it));
        // They may have asked since to be next there.
        const played = { ...item, queue: undefined };
        assert.ok(
          isTheirsAgain || !JSON.stringify(played).includes(member.id),
          `The export names ${member.id} in ${id}, which they played before their erasure`,
        );
      }
  }

  checkCopy(what: string, text: string, { ids = true } = {}): void {
    const names = [...this.erased.map(({ tag }) => tag), ...(ids ? this.goneEverywhere : [])];
    assert.deepEqual(tracesOf(names, text), [], `${what} names somebody who was erased`);
  }

  /** A restore can turn a game back into its lobby, which they may join anew. */
  private hasSatDownSince({ id }: Member, { seats, people }: FullGame): boolean {
    const life = this.lifeOf(people[seats.indexOf(id)]?.name ?? '');
    return life !== undefined && !life.askedAt;
  }

  private get erased(): Life[] {
    return [...this.lives.values()].filter(({ askedAt }) => askedAt);
  }

  private get goneEverywhere(): string[] {
    const staying = this.people.filter((it) => !this.gone.has(it)).map(({ id }) => id);
    return [...this.gone.keys()].map(({ id }) => id).filter((id) => !staying.includes(id));
  }

  private hear(guild: Guild, sent: unknown): void {
    const names = [
      ...this.erased.filter(({ isSilenced }) => isSilenced).map(({ tag }) => tag),
      ...[...this.gone]
        .filter(([it, { isSilenced }]) => isSilenced && it.guild === guild)
        .map(([{ id }]) => id),
    ];
    if (names.length > 0) this.leaks.push(...tracesOf(names, JSON.stringify(sent)));
  }

  private beginLife(member: Member): void {
    const tag = `!${String(this.lives.size).padStart(4, '0')}!`;
    this.lives.set(tag, { tag, member, games: new Set() });
    const name = [...(tag + member.name.replace(TAG, ''))].slice(0, LONGEST_NAME).join('');
    // Discord would rename them in every club.
    member.name = name;
  }

  private lifeOf(name: string): Life | undefined {
    return this.lives.get(TAG.exec(name)?.[0] ?? '');
  }

  /** Only what has begun counts: people leave lobbies and sign-ups without a trace. */
  private holdingsOf({ sql }: Store): Holdings {
    const held = new Map<string, { life: Life; item: string }>();
    const hold = (what: string, { userId, name }: Person, item: string): Life | undefined => {
      const life = this.lifeOf(name);
      if (life && !life.askedAt) held.set(`${what} of ${userId} in ${item}`, { life, item });
      return life;
    };
    const members = new Set(sql.column("SELECT guild_id || ':' || user_id FROM members"));
    const games = sql.rows<Record<'id' | 'club' | 'seats', string>>(
      'SELECT id, guild_id AS club, seats FROM games WHERE state NOT NULL',
    );
    for (const { id, club, seats } of games)
      for (const person of (JSON.parse(seats) as Seat[]).filter(isPerson)) {
        hold('the seat', person, id)?.games.add(id);
        if (members.has(`${club}:${person.userId}`)) hold('the name', person, id);
      }
    const ledger = 'SELECT game_id AS item, user_id AS userId, reason FROM gems';
    for (const { item, userId, reason } of sql.rows<Record<'item' | 'userId' | 'reason', string>>(ledger)) {
      const seat = held.get(`the seat of ${userId} in ${item}`);
      if (seat) held.set(`the gems for ${reason} of ${userId} in ${item}`, seat);
    }
    for (const state of sql.column('SELECT state FROM tournaments')) {
      const { id, rounds, entrants } = JSON.parse(state) as Tournament;
      for (const entrant of rounds.length > 0 ? entrants : []) hold('the entry', entrant, id);
    }
    return held;
  }
}

/** A database's bytes, and those of its write-ahead log. */
export function bytesOf(path: string): string {
  return [path, `${path}-wal`].map((it) => (existsSync(it) ? readFileSync(it, 'latin1') : '')).join('');
}

/** Each name that is there, with what stands around it. */
function tracesOf(names: readonly string[], text: string): string[] {
  return names.flatMap((name) => {
    const found = text.indexOf(name);
    return found < 0 ? [] : `${name} in …${text.slice(Math.max(0, found - 200), found + 200)}…`;
  });
}

// Brings two copies of a club's data to agree on who is erased: the database, and a file or the database before it.
import { isAnonymous } from '../../tables/anonymous.js';
import { personalTables } from '../clubs/whereabouts.js';
import { NAMES_THEM } from '../games/anonymise.js';
import { listsOf } from '../lists/all.js';
import { ERASED, erasedAt, fingerprintOf, lastErased } from '../lists/erased.js';
import { newAlias } from '../lists/people.js';
import type { Store } from '../store.js';
import type { Erasure, ListItem, StoredList } from '../stored-feature.js';

export interface ErasedPerson {
  readonly guildId: string;
  readonly userId: string;
  readonly name: string | null;
  /** The other copy's record of it; or, from before those were kept, an item in which their place is anonymous. */
  readonly proof: { readonly erasedAt: number } | { readonly list: string; readonly key: string };
}

/** One person, whom the two copies know by different ids. */
interface Match {
  readonly there: string;
  readonly here: string;
  readonly proof: ErasedPerson['proof'];
}

export class OtherErasures {
  private readonly matches = new Map<string, Match>();
  /** When the latest item with each of the other copy's aliases began. Their erasure came after that. */
  private readonly lastSeen = new Map<string, number>();

  /** `recorded` has the times in the other copy's record, by fingerprint. */
  constructor(
    private readonly store: Store,
    private readonly guildId: string,
    private readonly recorded: ReadonlyMap<string, number>,
    itemsOf: (list: StoredList) => Iterable<ListItem>,
  ) {
    for (const list of listsOf(store.modules))
      for (const item of list.samePeople ? itemsOf(list) : []) this.compare(list, item);
  }

  /** The database's erasures that the other copy has yet to undergo, by its id for each of these people. */
  missingThere(people: readonly string[]): Map<string, Erasure> {
    const { guildId } = this;
    const aliases = new Map(
      [...this.matches.values()].flatMap(({ there, here }) => (isAnonymous(here) ? [[there, here]] : [])),
    );
    const erasures = people.flatMap((userId): Erasure | [] => {
      const [until, alias] = [this.erasedHere(userId), aliases.get(userId)];
      if (until > this.erasedThere(userId)) return { guildId, userId, alias: alias ?? newAlias(), until };
      return alias && !until ? { guildId, userId, alias } : [];
    });
    return new Map(erasures.map((it) => [it.userId, it]));
  }

  /** Erases here whoever the other copy proves to have been erased. The caller holds a transaction. */
  repeatHere(): ErasedPerson[] {
    const { store, guildId, recorded } = this;
    // Under the other copy's alias their games stay one chain, on which their opponents' ratings rest.
    const matches = new Map(
      [...this.matches.values()].flatMap((it) => (isAnonymous(it.here) ? [] : [[it.here, it]])),
    );
    const erased = [];
    for (const [userId, since] of recorded.size > 0 ? peopleOf(store, guildId) : []) {
      const until = this.erasedThere(userId);
      if (until <= this.erasedHere(userId) || until < (since ?? 0)) continue;
      const alias = matches.get(userId)?.there ?? newAlias();
      erased.push(this.repeat({ guildId, userId, alias, until }, until, { erasedAt: until }));
      matches.delete(userId);
    }
    for (const { here: userId, there: alias, proof } of matches.values()) {
      const at = this.lastSeen.get(alias) ?? 0;
      const later = `SELECT 1 FROM games WHERE guild_id = @guildId AND created_at > @at AND state IS NOT NULL AND ${NAMES_THEM}`;
      const until = store.sql.row(later, { guildId, userId, at }) ? at : undefined;
      erased.push(this.repeat({ guildId, userId, alias, until }, at, proof));
    }
    return erased;
  }

  private erasedHere(userId: string): number {
    return lastErased((it) => erasedAt(this.store, it), this.guildId, userId);
  }

  private erasedThere(userId: string): number {
    return lastErased((it) => this.recorded.get(it), this.guildId, userId);
  }

  private compare(list: StoredList, item: ListItem): void {
    const { store, lastSeen } = this;
    for (const alias of list.peopleIn(item).filter(isAnonymous))
      lastSeen.set(alias, Math.max(lastSeen.get(alias) ?? 0, list.beganAt(store, item) ?? 0));
    const pairs = list.samePeople?.(store, item).filter(([there, here]) => there !== here) ?? [];
    // Two different people in one place show that the copies are not of the same event after all.
    if (pairs.some((pair) => !pair.some(isAnonymous))) return;
    const proof = { list: list.name, key: list.keyOf(item) };
    for (const [there, here] of pairs) this.matches.set(`${there} ${here}`, { there, here, proof });
  }

  private repeat(erasure: Erasure, at: number, proof: ErasedPerson['proof']): ErasedPerson {
    const { store } = this;
    const { guildId, userId } = erasure;
    const name = store.members.nameOf(guildId, userId);
    const fingerprint = fingerprintOf(guildId, userId);
    store.erasures.repeat(erasure);
    if (at > erasedAt(store, fingerprint)) ERASED.put(store, { guildId, fingerprint, at });
    // Their figures went whole, and those of their later games are due to them again.
    if (store.erasures.countGames(guildId, userId) > 0) store.rebuild(guildId);
    return { guildId, userId, name, proof };
  }
}

/** Everybody whom the database names in a club, and when the first thing that names them began, if any tells. */
function peopleOf(store: Store, guildId: string): Map<string, number | undefined> {
  const { sql, modules } = store;
  const people = new Map<string, number | undefined>();
  const meet = (userId: string, time?: number): void => {
    const since = people.get(userId) ?? time;
    people.set(userId, since && Math.min(since, time ?? since));
  };
  for (const table of personalTables(store))
    for (const userId of sql.column(
      `SELECT DISTINCT user_id FROM ${table} WHERE guild_id = ? AND user_id != ''`,
      guildId,
    ))
      meet(userId);
  const games = `SELECT created_at AS time, json_quote(host_id) || seats || extras || coalesce(tokens, '') AS text
    FROM games LEFT JOIN placements ON game_id = id WHERE guild_id = ?`;
  for (const { time, text } of sql.db.prepare(games).iterate(guildId) as Iterable<{
    time: number;
    text: string;
  }>)
    for (const [id] of text.matchAll(/(?<=")\d+(?=")/g)) meet(id, time);
  for (const list of modules.features.flatMap((it) => it.lists ?? []))
    for (const item of list.items(store, guildId))
      for (const userId of list.peopleIn(item)) meet(userId, list.beganAt(store, item));
  return people;
}

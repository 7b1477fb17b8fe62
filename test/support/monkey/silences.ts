import assert from 'node:assert/strict';
import { GAMES } from '../../../src/games/index.js';
import type { SnarkasRecord } from '../../../src/games/snarkas/table/snarkas-table.js';
import { HOUR, MINUTE, SECOND } from '../../../src/lib/clock.js';
import { answersPrivately } from '../../../src/local-discord/installs.js';
import { menusOf, textOf } from '../../../src/local-discord/message-parts.js';
import type { Channel, Member } from '../../../src/local-discord/model.js';
import { findGames } from '../../../src/store/games/game-rows.js';
import { isSeated, isSolo, peopleHere, seatOf, type TableRecord } from '../../../src/tables/record.js';
import { keepsAway } from '../../../src/tables/registry/clashes.js';
import { idsOn, usableIdsOn } from '../controls.js';
import type { World } from '../world.js';
import type { Crowd, Press } from './crowd.js';
import type { Host } from './host.js';
import { tableOn, type Screens } from './screens.js';
import type { Town } from './town.js';
import { Walks } from './walks.js';

/** Long enough for a rate limit to pass, and shorter than any turn. */
const A_MOMENT = 6 * SECOND;

/** Nobody presses anything until every token is dead. Then each open game without the bot must come back. */
export class Silences {
  broughtBack = 0;
  private readonly world: World;

  constructor(
    private readonly town: Town,
    private readonly host: Host,
    private readonly screens: Screens,
  ) {
    this.world = town.world;
  }

  async keep(): Promise<void> {
    const { world, town, host } = this;
    const { random, home } = town;
    const crowds = town.crowds.filter(({ guild }) => !guild.hasBot);
    if (crowds.length === 0) return;
    const fresh = await this.leaveGame(home.pick(crowds));
    const length = (1 + random.int(12)) * HOUR;
    if (random.int(2)) await world.advance(length);
    else {
      await (random.int(2) ? host.stop() : host.kill());
      await host.start(length);
    }
    for (const crowd of crowds)
      for (const { id } of findGames(world.store.sql, "guild_id = ? AND status = 'playing'", crowd.clubId))
        await this.bringBack(crowd, id, id === fresh);
  }

  /** With long turns, its tokens die before its players are taken to have gone. */
  private async leaveGame(crowd: Crowd): Promise<string> {
    const walks = new Walks(crowd);
    const line = crowd.pick(['/snarkas start turn_seconds:600', '/snarkas start', '/snap start']);
    const id = await walks.startGame(crowd.pick(crowd.commanders), crowd.channel, line);
    for (let plays = crowd.random.int(8); plays > 0; plays--) {
      await this.world.advance(2 * SECOND);
      await walks.playHands(crowd.channel);
    }
    await this.waitAlone(crowd, id);
    return id;
  }

  /** One player may go on looking for a while, so that the table has tokens when the others' hands have none. */
  private async waitAlone(crowd: Crowd, id: string): Promise<void> {
    const { world } = this;
    await world.settle();
    const game = world.store.games.find(id);
    const players = crowd.people.filter((it) => game && isSeated(game, it.id));
    if (players.length === 0) return;
    const member = crowd.pick(players);
    for (let looks = crowd.pick([0, 1, 8]); looks > 0; looks--) {
      await new Walks(crowd).pressNewest(`hand:${id}`, crowd.channel, [member]);
      await world.advance(4 * MINUTE);
    }
  }

  /** People may have deleted the messages of any game but the `fresh` one. */
  private async bringBack(crowd: Crowd, id: string, isFresh: boolean): Promise<void> {
    const { world, screens } = this;
    const game = world.store.games.find(id);
    const channel = game && crowd.guild.channels.get(game.channelId);
    if (!channel || game.private || game.status !== 'playing') return;
    const players = crowd.people.filter((it) => this.mayReturn(it, game, channel));
    const buttons = players.flatMap((member) => this.oldButtons(member, channel, game));
    assert.ok(buttons.length > 0 || players.length === 0 || !isFresh, `No button is left of ${id}`);
    if (buttons.length === 0) return;

    const press = crowd.pick(buttons);
    const pressedAt = world.clock.now();
    const { description } = await crowd.press(press);
    await world.advance(A_MOMENT);
    if (world.store.games.find(id)?.status !== 'playing') return;
    const isInPlace = tableOn(press.message) === id && !press.message.deleted;
    assert.ok(
      isInPlace || isSolo(game) || screens.shownAt(id) >= pressedAt,
      `After a silence ${description}, and the table did not come back`,
    );
    if (game.kind === 'snarkas') await this.playOn(crowd, channel, id, description);
    this.broughtBack++;
  }

  /** Whoever is in turn asks for their hand if they have none, and everybody sees their play. */
  private async playOn(crowd: Crowd, channel: Channel, id: string, description: string): Promise<void> {
    const { world, screens } = this;
    const stored = (): SnarkasRecord => world.store.games.find(id) as SnarkasRecord;
    const game = stored();
    const { turn, turnNumber = 0 } = game.state ?? {};
    const member = crowd.people.find((it) => seatOf(game, it.id) === turn);
    if (!member || !this.mayReturn(member, game, channel)) return;
    const asking = this.oldButtons(member, channel, game).findLast((it) => it.customId === `hand:${id}`);
    if (asking) await world.settled(await crowd.press(asking));
    // A plain menu takes two steps.
    const pressedAt = world.clock.now();
    for (let steps = 0; steps < 2 && stored().state?.turnNumber === turnNumber; steps++) {
      const play = this.oldButtons(member, channel, game).findLast(({ customId }) =>
        `${customId}:`.startsWith(`play:${id}:${turnNumber}:`),
      );
      if (!play && !asking) return;
      const last = world.sees(member, channel).at(-1);
      assert.ok(
        play,
        `After a silence ${description}, and no play was offered, but: ${last && textOf(last)}`,
      );
      await world.settled(await crowd.press(play));
    }
    await world.advance(A_MOMENT);
    assert.notEqual(stored().state?.turnNumber, turnNumber, `After a silence ${id} took no play`);
    assert.ok(
      isSolo(game) || stored().ending !== null || screens.shownAt(id) >= pressedAt,
      `After a silence ${description}, and the table of ${id} did not show the next play`,
    );
  }

  /** A game waits for any table that is in its way, and only a public answer can carry a table for all. */
  private mayReturn(member: Member, game: TableRecord, channel: Channel): boolean {
    if (!peopleHere(game).some(({ userId }) => userId === member.id)) return false;
    const others = this.world.store.games.awake().filter((it) => it.id !== game.id);
    // Bringing back a game against the computer is like beginning one.
    const isBarred = game.shelvedAt !== null && this.world.store.games.isBarred(game.guildId, member.id);
    if (isSolo(game)) return !isBarred && !others.some((it) => isSeated(it, member.id));
    const isInTheWay = (it: TableRecord): boolean =>
      it.channelId === channel.id && keepsAway(it, game, GAMES);
    return !answersPrivately(member, channel) && !(game.shelvedAt !== null && others.some(isInTheWay));
  }

  /** All that the member can press on that game's tables, hands and pings. A page of help only leads back to it. */
  private oldButtons(member: Member, channel: Channel, { id }: TableRecord): Press[] {
    const isOfGame = new RegExp(`^(hand|play|snap):${id}`);
    return this.world
      .sees(member, channel)
      .filter((message) => idsOn(message).some((it) => isOfGame.test(it)))
      .flatMap((message) =>
        usableIdsOn(message).map((customId) => {
          const menu = menusOf(message).find((it) => it.custom_id === customId);
          const values = menu?.type === 3 ? [this.town.home.pick(menu.options).value] : undefined;
          return { member, message, customId, values };
        }),
      )
      .filter(({ customId }) => customId.includes(id) && !customId.startsWith('help:'));
  }
}

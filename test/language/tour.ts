import assert from 'node:assert/strict';
import { PermissionFlagsBits as Permission, type Locale } from 'discord.js';
import { LESSONS, THEMES } from '../../src/features/puzzles/analysis/themes.js';
import type { SnapState } from '../../src/games/snap/rules/types.js';
import { legalPlays } from '../../src/games/snarkas/rules/plays.js';
import type { SnarkasState } from '../../src/games/snarkas/rules/types.js';
import { ENTRANTS } from '../../src/features/tournaments/rules/types.js';
import { HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { seededRandom } from '../../src/lib/random.js';
import { offeredBy } from '../../src/local-discord/component-input.js';
import { chosenIn, menusOf, optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../src/local-discord/model.js';
import type { TableRecord } from '../../src/tables/record.js';
import { TABLE_LIMITS } from '../../src/tables/registry/admission.js';
import { MENU_SIZE } from '../../src/views/components.js';
import { inTurn } from '../games/snarkas/computer/tables.js';
import { layingRound } from '../games/snarkas/rules/positions.js';
import { idFor, kindOf, usableIdsOn } from '../support/controls.js';
import { Solver } from '../support/puzzles.js';
import { saveShortGame } from '../support/monkey/history.js';
import { SnarkasGame } from '../support/snarkas.js';
import { Cup, type Called } from '../support/tournament.js';
import type { World } from '../support/world.js';

/** As long as Discord allows, and twice that once they are escaped. */
export const LONGEST_NAMES = ['*', '_', '~', '|', '`', '\\'].map((sign) => sign.repeat(32));

/** A label of this length has been cut. */
export const LONGEST_LABEL = 80;

/** Controls that would open or close a table, change the language, or take away what the tour has yet to see. */
const DRASTIC =
  /^(practice|open|reopen|duel-(pick|return|instead)|cup-again|rematch|start|leave|settings-channels|forget(-everywhere)?:yes|moderate-erase:#:yes|settings-season:#)|^(preference|settings-set):language/;

/** Menus that choose what to look at. */
const BROWSED = /^(help-variant|board|retry-play)/;
const MOST_BROWSED = 6;

/** Buttons that lead to a page which is a screen of its own. */
const PAGES =
  /^(help|(achievements-page|cup-status|games|honours|moderate|options|profile|records|settings):)/;

const isLay = (play: string) => /^[^xZ]+$/.test(play);

/** People with the longest names, who find every control by its handler and so can play in any language. */
export class Tour {
  readonly people: Member[];
  /** An administrator. */
  readonly host: Member;
  channel: Channel;

  constructor(
    readonly world: World,
    names = LONGEST_NAMES,
    roleName = '#'.repeat(100),
  ) {
    this.people = world.people(...names);
    this.host = this.people[0]!;
    this.host.permissions |= Permission.Administrator;
    this.channel = world.channel;
    world.guild.owner = this.host;
    world.guild.botPermissions |= Permission.ManageRoles;
    world.discord.addRole(world.guild, roleName);
  }

  /** Everybody changes language, and moves to an empty channel. Tables in the last one end with it. */
  async speak(locale: Locale): Promise<void> {
    const { discord, guild } = this.world;
    for (const it of [guild, ...this.people]) it.locale = locale;
    discord.deleteChannel(this.channel);
    this.channel = discord.addChannel(guild);
    // The bot learns a server's language from an interaction.
    await this.run('/games');
  }

  /** Every command and game, each in an empty channel. The `more` stages come before anybody is erased. */
  async seeEverything(
    locale: Locale,
    variants: readonly string[],
    ...more: (() => Promise<unknown>)[]
  ): Promise<void> {
    let gameId = '';
    for (const stage of [
      () => this.runCommands(),
      () => this.exploreLobby('/snarkas start turn_hours:1 must_capture:true'),
      () => this.exploreLobby('/snap start flip:manual'),
      () => this.fillLobby('snarkas'),
      () => this.fillLobby('snap'),
      async () => (gameId = (await this.finishSnarkas()).record.id),
      ...variants.map((variant) => () => this.playSnap(variant).then(() => this.replay())),
      () => this.playSlowly(),
      () => this.playTournament(),
      () => this.playDaily(),
      () => this.playDuel(),
      () => this.solvePuzzles(),
      () => this.sitEverywhere(),
      () => this.playSnarkas().then(() => this.replay()),
      () => this.exploreCommands(),
      ...more,
      () => this.moderate(gameId),
    ]) {
      await this.speak(locale);
      await stage();
    }
  }

  async run(line: string, member = this.host): Promise<Message> {
    return (await this.world.run(member, line, this.channel)).message;
  }

  /** The newest message that has a control of that handler. */
  showing(handler: string, member = this.host, channel = this.channel): Message | undefined {
    return this.world.sees(member, channel).findLast((it) => idFor(it, handler));
  }

  async press(
    handler: string,
    member = this.host,
    message = this.showing(handler, member),
  ): Promise<Message> {
    const id = message && idFor(message, handler);
    assert.ok(id, `No control of ${handler} in: ${message && textOf(message)}`);
    return this.use(member, message, id, this.choicesIn(message, id)?.[0]);
  }

  /** Four people play out a game from its last menu of several pages, and the Flop grows to 48 cards. It has no replay. */
  async finishSnarkas(): Promise<{ record: TableRecord; largestFlop: number }> {
    const { world } = this;
    const game = new SnarkasGame(world, await this.open('/snarkas start', 4), this.people, this.channel);
    const laid = layingRound(4).findLast((it) => legalPlays(inTurn(it)).length > MENU_SIZE)!;
    const state: SnarkasState = { ...laid, sides: laid.sides.map((side) => ({ ...side, total: 45 })) };
    world.store.games.save({ ...game.record, state }, [], []);
    await world.restart();
    for (const member of this.people.slice(0, 4)) await this.run('/snarkas hand', member);
    await this.press('cancel', this.host, await this.run('/snarkas leave'));
    let largestFlop = 0;
    while ((await world.advance(MINUTE, () => game.turn ?? game.record.ending)) && !game.record.ending) {
      largestFlop = Math.max(largestFlop, game.state.flop.length);
      const { member, hand } = game.turn!;
      // Lays come last.
      while (!optionsOf(hand).some(({ value }) => isLay(value)) && idFor(hand, 'hand-page'))
        await this.use(
          member,
          hand,
          usableIdsOn(hand).findLast((id) => id.startsWith('hand-page'))!,
        );
      await game.play((plays) => plays.find(isLay) ?? plays[0]!);
    }
    assert.equal(game.record.ending?.reason, 'played-out');
    await world.advance(5 * SECOND);
    return { record: game.record, largestFlop };
  }

  /** A whole game, with a hint, that can be replayed and reviewed. */
  async playSnarkas(): Promise<TableRecord> {
    const { world, host, channel } = this;
    const game = await SnarkasGame.start(world, [host], 'computer:easy', channel);
    await world.advance(MINUTE, () => game.turn);
    await this.press('unseen');
    await this.press('hint');
    await game.playUntil(undefined, (plays) => plays[Math.min(game.state.turnNumber % 3, plays.length - 1)]!);
    await world.advance(5 * SECOND);
    return game.record;
  }

  /** A minute of Snap for six. They take turns to win, and the game has a false call and a missed match. */
  async playSnap(variant: string): Promise<TableRecord> {
    const { world, people } = this;
    const id = await this.open(`/snap start variant:${variant} deck:short minutes:1`, people.length);
    const record = () => world.game({ id }) as TableRecord<object, SnapState>;
    const isOver = () => record().ending !== null;
    const match = () => record().state!.match;
    await world.advance(MINUTE, () => record().state!.flips > 0);
    await world.advance(400);
    await this.press('snap');
    for (
      let races = 0;
      await world.advance(MINUTE, () => isOver() || match() || record().state!.paused);
      races++
    ) {
      const { calls = [] } = match() ?? {};
      await world.advance(400);
      if (isOver()) break;
      if (record().state!.paused) await this.press('pause');
      else if (races !== 1)
        for (const seat of [races, races + 1]) await this.press(calls[0]!, people[seat % people.length]);
      await world.advance(MINUTE, () => isOver() || !match());
    }
    assert.ok(isOver(), `Snap is stuck at: ${JSON.stringify(record().state)}`);
    await world.advance(5 * SECOND);
    return record();
  }

  /** The host and a stranger each try all that a lobby offers. */
  async exploreLobby(line: string): Promise<void> {
    await this.press('notify', this.people[3], await this.run('/play', this.people[3]));
    const lobby = await this.run(line);
    // Long enough for the host to be pinged.
    await this.world.advance(MINUTE);
    await this.press('join', this.people[1], lobby);
    await this.explore(lobby, this.host);
    await this.explore(lobby, this.people[5]!);
    await this.run('/games', this.people[2]);
  }

  /** The first steps of the newest game's replay. */
  async replay(): Promise<void> {
    const replay = await this.press('replay');
    for (let step = 0; step < 8; step++) {
      const next = usableIdsOn(replay).find((id) => id.includes(':next:'));
      if (next) await this.use(this.host, replay, next);
    }
  }

  /** A challenge to a slow game, in which somebody loses their seat, and which the challenger then stops. */
  async playSlowly(): Promise<TableRecord> {
    const { world, host } = this;
    const guest = this.people[1]!;
    const opened = await world.run(host, `/snarkas start turn_hours:1 opponent:${guest.id}`, this.channel);
    await this.press('accept', guest);
    for (const member of [host, guest]) await this.run('/games', member);
    await world.advance(3 * HOUR + MINUTE);
    await this.playWhileWaiting();
    await this.confirm(await this.run('/snarkas stop'), 'stop');
    await world.advance(5 * SECOND);
    return world.game(opened);
  }

  /** A game against the computer makes way for a challenge. Commands ask which table is meant. */
  private async playWhileWaiting(): Promise<void> {
    const { world, host, channel } = this;
    const guest = this.people[1]!;
    for (const kind of ['snarkas', 'snap']) {
      const challenge = await world.run(host, `/${kind} start opponent:${guest.id}`, channel);
      const solo = await world.run(host, `/${kind} start computer:easy`, channel);
      const question = await this.run(`/${kind} leave`);
      await this.press('accept', guest, challenge.message);
      for (const { id } of [challenge, solo])
        await world.settled(world.discord.forge(host, question, `stop:${id}:yes`));
    }
  }

  /** One round for four. One game is conceded, and in the other somebody doesn't turn up. */
  async playTournament(): Promise<Cup> {
    const { world, host } = this;
    const entrants = this.people.slice(0, 4);
    // The first has too few at its time, and is opened again.
    const first = await world.run(host, '/tournament start rounds:1 starts_in_hours:1', this.channel);
    await this.press('cup-join', entrants[1], first.message);
    await world.advance(2 * HOUR, () => idFor(first.message, 'cup-again'));
    const opened = await world.settled(
      world.discord.press(host, first.message, idFor(first.message, 'cup-again')!),
    );
    const cup = new Cup(world, opened.id, entrants);
    for (const member of entrants.slice(1)) await this.press('cup-join', member, opened.message);
    await this.press('cup-start', host, opened.message);
    await cup.breathe();
    const [{ people, call, channel }, absent] = cup.called as [Called, Called];
    for (const member of people) await this.press('cup-ready', member, call);
    await this.press('cup-ready', absent.people[0], absent.call);
    for (const line of ['/tournament status', '/games', '/tournament leave'])
      for (const member of entrants) await this.run(line, member);
    await this.run('/tournament stop', host);
    await this.confirm((await world.run(people[0]!, '/snarkas leave', channel)).message, 'quit', people[0]);

    await world.advance(HOUR, () => cup.record.closed);
    return cup;
  }

  async playDaily(): Promise<void> {
    const rules = await this.run('/daily');
    for (let page = 0; page < 7; page++) await this.use(this.host, rules, `daily-rules:${page}`);
    const screen = await this.press('daily', this.host, await this.run('/daily'));
    for (const line of ['/games', '/snarkas hand']) await this.run(line);
    while (idFor(screen, 'daily-play')) await this.press('daily-play', this.host, screen);
  }

  /** The lessons, and a puzzle of each theme that is missed, looked up and solved. */
  async solvePuzzles(): Promise<void> {
    const solver = await Solver.open(this.world, this.people[4]!, this.channel);
    await solver.solveSome(LESSONS.length);
    for (const theme of THEMES) {
      await this.use(solver.member, solver.screen, `puzzle:${theme}`);
      await solver.miss();
      for (const handler of ['puzzle-answer', 'puzzle-again'] as const) await solver.press(handler);
      await solver.solve();
    }
  }

  /** One table more than a person may have. The others then go with their channels. */
  async sitEverywhere(): Promise<void> {
    const { discord, guild } = this.world;
    const member = this.people[5]!;
    const channels = range(TABLE_LIMITS.perPerson).map(() => discord.addChannel(guild));
    for (const channel of channels) await this.world.run(member, '/snap start', channel);
    await this.press('seats', member, await this.run('/snap start', member));
    for (const channel of channels) discord.deleteChannel(channel);
    await this.world.advance(SECOND);
  }

  /** A duel that is declined, and one that is played, compared and looked for on the way. */
  async playDuel(): Promise<void> {
    const pair = [this.host, this.people[2]!] as const;
    const line = `/snarkas duel opponent:${pair[1].id}`;
    await this.press('duel-decline', pair[1], await this.run(line));
    const card = await this.run(line);
    await this.press('duel-rules', pair[1], card);
    for (const [habit, member] of pair.entries()) {
      const screen = await this.press('duel', member, card);
      for (const asker of pair) await this.run('/games', asker);
      for (let id; (id = idFor(screen, 'duel-play'));)
        await this.use(member, screen, id, optionsOf(screen).at(-habit)!.value);
    }
    await this.world.advance(10 * SECOND);
    await this.press('duel-compare');
  }

  /** A game is voided and restored, a season ends, and two people are erased, the second at their own wish. */
  async moderate(gameId: string): Promise<void> {
    const { host } = this;
    const { id } = this.people[1]!;
    const page = await this.run(`/moderate member:${id}`);
    for (const answer of ['', ':yes', '', ':undo'])
      await this.use(host, page, `moderate-void:${id}:${gameId}${answer}`);
    await this.use(host, page, `moderate-erase:${id}:yes`);
    await this.run('/moderate');
    await this.press(
      'settings-season',
      host,
      await this.use(host, await this.run('/settings'), 'settings-season'),
    );
    await this.run('/gems');
    await this.press('forget', host, await this.run('/forget-me'));
  }

  /** A club of 64, with a history, a welcome and a full tournament. The host has more games than a page lists. */
  async crowd(): Promise<void> {
    const { world, host, people, channel } = this;
    const names = range(ENTRANTS.max - people.length).map((it) => people[it % people.length]!.name);
    const others = [...people.slice(1), ...world.people(...names)];
    const random = seededRandom(1);
    world.store.sql.write(() => {
      for (const [index, other] of others.entries())
        for (const pair of [
          [other, host],
          [host, other],
        ].slice(index % 2))
          saveShortGame(world, pair, world.clock.now() - 1, random);
    });
    await this.press(
      'welcome-post',
      host,
      await this.use(host, await this.run('/settings'), 'settings:welcome'),
    );
    for (const { id } of others.slice(0, 4)) {
      const page = await this.run(`/moderate member:${id}`);
      for (const measure of ['hide', 'bar', 'bar:undo'])
        await this.use(host, page, `moderate:${id}:${measure}`);
    }
    for (const other of others.slice(0, 3)) {
      await this.run(`/snarkas duel opponent:${host.id}`, other);
      await world.run(other, `/snarkas start opponent:${host.id}`, world.discord.addChannel(world.guild));
      await world.run(other, '/snap start', world.discord.addChannel(world.guild));
    }
    for (const by of ['gems', 'rating'])
      for (const member of [host, others[0]!]) await this.run(`/leaderboard by:${by} period:week`, member);

    const { message } = await world.run(host, '/tournament start', channel);
    for (const other of others) await this.press('cup-join', other, message);
    await this.explore(await this.run('/tournament status'), host);
    await this.press('cup-start', host, message);
    await world.advance(MINUTE);
  }

  /** A lobby at which every seat is taken and somebody is next, and its host's Options. */
  async fillLobby(kind: string): Promise<void> {
    const lobby = await this.run(`/${kind} start`);
    for (const guest of this.people.slice(1, -1)) await this.press('join', guest, lobby);
    if (idFor(lobby, 'add-computer')) await this.press('add-computer', this.host, lobby);
    await this.press('next', this.people.at(-1), lobby);
    await this.explore(await this.press('options', this.host, lobby), this.host);
  }

  async runCommands(): Promise<void> {
    for (const { name } of this.world.discord.commandsFor(this.host)) await this.run(`/${name}`);
  }

  /** Runs every command, and uses every kind of control that they lead to, settings too. Returns their handlers. */
  async exploreCommands(): Promise<Set<string>> {
    const { world, host } = this;
    const seen = new Set<string>();
    const names = world.discord.commandsFor(host).map(({ name }) => name);
    const atTables = /^\w+ (start|hand|table|leave|stop)$/;
    for (const name of [...names.filter((it) => !atTables.test(it)), `moderate member:${host.id}`])
      await this.explore(await this.run(`/${name}`), host, seen);
    for (const name of names.filter((it) => atTables.test(it))) await this.run(`/${name}`);
    return new Set([...seen].map((kind) => kind.split(':')[0]!));
  }

  /** Answers with that handler's button, if the message asks. */
  async confirm(question: Message, handler: string, member = this.host): Promise<void> {
    if (idFor(question, handler)) await this.press(handler, member, question);
  }

  private async open(line: string, seats: number): Promise<string> {
    const opened = await this.world.run(this.host, line, this.channel);
    for (const guest of this.people.slice(1, seats)) await this.press('join', guest, opened.message);
    await this.press('start', this.host, opened.message);
    return opened.id;
  }

  /** Uses each kind of control that isn't `seen`, on this message and on those that it leads to. */
  private async explore(message: Message, member: Member, seen = new Set<string>()): Promise<void> {
    const was = { ...message };
    for (const id of usableIdsOn(was)) {
      const kind = PAGES.test(id) ? id.replace(/\d{9,}/g, '#') : kindOf(id);
      if (seen.has(kind) || DRASTIC.test(kind)) continue;
      seen.add(kind);
      const values = this.choicesIn(was, id)?.slice(0, BROWSED.test(kind) ? MOST_BROWSED : 1);
      for (const value of values ?? [undefined])
        if (!message.deleted) await this.explore(await this.use(member, message, id, value), member, seen);
    }
  }

  /** What a menu offers and doesn't show as chosen; undefined for a button. */
  private choicesIn(message: Message, id: string): string[] | undefined {
    const menu = menusOf(message).find(({ custom_id }) => custom_id === id);
    if (!menu) return undefined;
    const offered =
      menu.type === 3
        ? menu.options.map(({ value }) => value)
        : offeredBy(menu, this.world.guild)
            .map((it) => it.id)
            .reverse();
    return offered.filter((it) => !chosenIn(menu).includes(it));
  }

  /** Uses a control that the message has, or had a moment ago. Returns the answer. */
  private async use(member: Member, message: Message, id: string, value?: string): Promise<Message> {
    const values = value === undefined ? undefined : [value];
    return (await this.world.settled(this.world.discord.forge(member, message, id, { values }))).message;
  }
}

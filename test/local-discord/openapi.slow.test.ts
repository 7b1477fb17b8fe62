import { PermissionFlagsBits as Permission } from 'discord.js';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { FEATURES } from '../../src/features/index.js';
import { GAMES } from '../../src/games/index.js';
import { HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { packageFile } from '../../src/lib/package-files.js';
import { offeredBy } from '../../src/local-discord/component-input.js';
import type { Interaction } from '../../src/local-discord/interaction.js';
import { buttonsOf, chosenIn, menusOf, optionsOf } from '../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import type { AnsweredRequest } from '../../src/local-discord/rest/rest-server.js';
import { TABLE_LIMITS } from '../../src/tables/registry/admission.js';
import { guestPageOf, kindOf, usableIdsOn } from '../support/controls.js';
import { DAILY_DEAL } from '../support/defaults.js';
import { gather, PLACES, type Place } from '../support/places.js';
import { Solver } from '../support/puzzles.js';
import { SnapGame } from '../support/snap.js';
import { SnarkasGame } from '../support/snarkas.js';
import { Cup } from '../support/tournament.js';
import { World } from '../support/world.js';
import { lacksOpenApi, OpenApi } from './openapi.js';

const WEBHOOK = '/webhooks/{webhook_id}/{webhook_token}';
const CALLBACK = '/interactions/{interaction_id}/{interaction_token}/callback';
const MESSAGES = '/channels/{channel_id}/messages';

describe.skipIf(lacksOpenApi())("Discord's OpenAPI description", () => {
  const requests: AnsweredRequest[] = [];
  let api: OpenApi;
  let world: World;

  beforeAll(async () => {
    api = new OpenApi();
    world = await World.start({
      cardFaces: true,
      dailyDeal: DAILY_DEAL,
      locales: packageFile('locales'),
      prepare: (_, discord) => void discord.on('request', (request) => requests.push(request)),
    });
  });
  afterAll(() => world.close());

  /** Uses the control with that label or `custom_id`, or the menu of that handler. */
  function use(member: Member, message: Message, name: string): Promise<Interaction> {
    const button = buttonsOf(message).find(({ label, custom_id }) => name === label || name === custom_id);
    const menu = menusOf(message).find(({ custom_id }) => !button && `${custom_id}:`.startsWith(`${name}:`));
    const id = (button ?? menu)?.custom_id;
    if (!id) throw new Error(`The message has no control ${name}`);
    if (!menu) return world.press(member, id, message);
    const values =
      menu.type === 3
        ? menu.options.map(({ value }) => value)
        : offeredBy(menu, member.guild).map((it) => it.id);
    const value = values.find((it) => !chosenIn(menu).includes(it))!;
    return world.settled(world.discord.choose(member, message, value, { customId: id }));
  }

  /** Uses every control that can be reached from a command's screen, ignoring the numbers in their ids. */
  async function explore(member: Member, line: string, channel = world.channel): Promise<void> {
    const seen = new Set<string>();
    const paths: string[][] = [[]];
    for (const path of paths) {
      let { message } = await world.run(member, line, channel);
      for (const step of path) {
        const id = usableIdsOn(message).find((it) => kindOf(it) === step);
        if (id) message = (await use(member, message, id)).message;
      }
      for (const step of usableIdsOn(message).map(kindOf)) {
        if (!seen.has(step) && !/^(practice|open)/.test(step)) paths.push([...path, step]);
        seen.add(step);
      }
    }
  }

  async function playSnarkas(people: Member[]): Promise<void> {
    const [ana, ben, cy, dee] = people as [Member, Member, Member, Member];
    const opened = await world.run(ana, '/snarkas start');
    const lobby = opened.message;
    for (const guest of [ben, cy, dee]) await use(guest, lobby, 'Join');
    await use(ana, (await use(ana, lobby, 'Options')).message, 'Change teams');
    await use(dee, lobby, 'Leave');
    await use(ana, lobby, 'Add computer');
    const options = (await use(ana, lobby, 'Options')).message;
    await use(ana, options, 'computer');
    await world.choose(ana, options, optionsOf(options).find(({ value }) => value.endsWith('remove'))!.value);
    await use(dee, lobby, 'Join');
    await use(ana, lobby, 'Start');
    await use(ana, lobby, 'Rules');
    await use(ben, lobby, 'My hand');
    await world.run(ben, '/snarkas hand');
    const game = new SnarkasGame(world, opened.id, people);
    await game.rig(['A', 'A', 'J', 'J']);

    // Everybody lays until the Flop offers more than a menu holds.
    const lay = (values: string[]) => values.findLast((value) => /^[^xZ]+$/.test(value))!;
    await game.playUntil(() => game.turn && buttonsOf(game.turn.hand).length > 0, lay);
    await use(game.turn!.member, game.turn!.hand, 'Next');
    // A reminder comes, and a turn times out.
    await world.advance(70 * SECOND);
    await use(game.turn!.member, game.turn!.hand, 'play');
    await game.skip();
    await world.advance(5 * SECOND);

    const ending = world.withButton(ana, 'Rematch')!;
    await use(ana, ending, 'Replay');
    await use(ana, ending, 'Review');
    await use(ana, ending, 'Rematch');
    await use(ana, (await world.run(ana, '/snarkas start')).message, 'Leave');
  }

  async function playAlone(moderator: Member, ben: Member, cy: Member): Promise<void> {
    await use(ben, (await world.run(ben, '/snarkas rules')).message, 'Practice game');
    await world.advance(MINUTE, () => world.handInTurn(ben));
    await use(ben, world.handInTurn(ben)!, 'Hint');
    await use(cy, (await world.run(cy, '/snarkas hand')).message, 'Open a table');
    await use(moderator, (await world.run(moderator, '/snarkas stop')).message, 'stop');
    for (const member of [ben, cy]) await world.run(member, '/snarkas leave');
  }

  async function choosePlayers([ana, ben]: Member[]): Promise<void> {
    const channel = world.discord.addChannel(world.guild, 'slow');
    const start = async (options: string, where = channel) =>
      (await world.run(ana!, `/snarkas start turn_hours:1 ${options}`, where)).message;
    await use(ben!, await start('opponent:Ben'), 'Decline');
    await start('opponent:Ben');
    await use(ana!, (await world.run(ana!, '/play', channel)).message, 'Show');
    await use(ben!, (await world.run(ben!, '/play', channel)).message, 'Accept');
    const others = range(6).map(() => world.discord.addChannel(world.guild));
    const lobbies = [];
    for (const other of others) lobbies.push(await start('', other));
    await use(ben!, lobbies[0]!, 'Join');
    const page = await guestPageOf(world, ana!, lobbies[0]!);
    for (const control of ['unseat', 'invite']) await use(ana!, page, control);
    await use(ana!, (await world.run(ana!, '/games')).message, 'Next');
    for (const each of [channel, ...others]) world.discord.deleteChannel(each);
    await world.settle();
  }

  async function playSnap(people: Member[]): Promise<void> {
    const [ana] = people as [Member];
    const { message: lobby } = await world.run(ana, '/snap start');
    await use(ana, lobby, 'Add computer');
    await use(ana, (await use(ana, lobby, 'Options')).message, 'head-start');
    await world.advance(11 * MINUTE);
    await use(ana, (await use(ana, lobby, "I'm here now")).message, 'Leave');
    for (const variant of ['single', 'irish', 'slapjack']) {
      await SnapGame.start(world, people, `variant:${variant}`);
      await world.advance(8 * SECOND);
      await world.run(ana, '/snap rules');
      await world.run(ana, '/snap stop');
    }
    // Made by the bot's own post, so edited and deleted as the bot.
    const { id } = await world.run(ana, '/snap start thread:True computer:easy flip:manual');
    const thread = [...world.guild.channels.values()].at(-1)!;
    await world.advance(5 * SECOND);
    await world.press(ana, 'Start', thread);
    await world.run(ana, '/snap table', thread);
    await use(ana, world.table(thread), 'Flip');
    await world.restart();
    await world.advance(5 * SECOND);
    for (const label of ['Resume', 'SNAP!']) await use(ana, world.table(thread), label);
    await world.restart();
    await world.advance(5 * SECOND);
    // The Resume of a table that an earlier release left paused.
    await world.settled(world.discord.forge(ana, world.table(thread), `resume:${id}`));
    await world.advance(SECOND);
    expect(buttonsOf(world.table(thread)).map(({ label }) => label)).toContain('Pause');
    await world.run(ana, '/snap leave', thread);

    const game = await SnapGame.start(world, people, 'deck:short minutes:1');
    game.callMatches();
    await game.playUntil();
    await world.advance(5 * SECOND);
  }

  async function playTournament(people: Member[]): Promise<void> {
    const lapsing = await Cup.signUp(world, people.slice(0, 2), 'rounds:1 starts_in_hours:1');
    await world.advance(2 * HOUR, () => lapsing.record.closed);
    const { id, message } = await world.press(people[0]!, "I'm here now");
    for (const member of people.slice(1)) await world.press(member, 'Join', message);
    await world.press(people[0]!, 'Start', message);
    const cup = new Cup(world, id, people);
    await cup.breathe();
    for (const name of ['leave', 'stop']) await world.run(people[0]!, `/tournament ${name}`);
    await cup.hurry();
    await world.advance(5 * SECOND);
  }

  async function playDaily(member: Member): Promise<void> {
    const { message } = await use(member, (await world.run(member, '/daily')).message, 'Play');
    while (menusOf(message).length > 0) await use(member, message, 'daily-play');
    await explore(member, '/daily');
  }

  async function playDuel(one: Member, other: Member): Promise<void> {
    const { message: card } = await world.settled(
      world.discord.runOn(one, world.channel, 'Snarkas duel', other),
    );
    for (const [habit, member] of [one, other].entries()) {
      const { message } = await use(member, card, 'Play');
      while (menusOf(message).length > 0)
        await world.choose(member, message, optionsOf(message).at(-habit)!.value);
    }
    await world.advance(10 * SECOND);
    await use(one, card, 'Compare');
    await use(other, (await use(other, card, 'Return duel')).message, 'Withdraw');
    await world.run(one, '/snarkas start');
    await world.advance(11 * MINUTE);
    await world.press(other, 'Duel instead');
  }

  /** On tokens alone: a game that outlives them, Snap, a duel, and the screens that differ there. */
  async function playWithoutBot(place: Place): Promise<void> {
    const { channel, people } = gather(world.discord, place, 'Eli', 'Fay');
    const [eli, fay] = people;
    const refused = world.discord.traffic.refused.length;
    const game = await SnarkasGame.start(world, people, 'goal:0', channel);
    await world.restart(HOUR);
    for (const member of people) await world.press(member, 'My hand', channel);
    await game.playUntil();
    await world.advance(5 * SECOND);
    await SnapGame.start(world, people, '', channel);
    await world.advance(8 * SECOND);
    await world.run(eli, '/snap stop', channel);
    await use(fay, (await world.run(eli, '/snarkas duel opponent:Fay', channel)).message, 'Play');
    for (const name of ['play', 'help', 'gems', 'leaderboard', 'forget-me'])
      await explore(eli, `/${name}`, channel);
    expect(world.discord.traffic.refused.slice(refused)).toEqual([]);
  }

  async function playUnseen(): Promise<void> {
    const { channel, people } = gather(world.discord, 'strange-server', 'Gus');
    people[0].permissions &= ~Permission.UseExternalApps;
    for (const line of ['/snarkas start', '/snap start computer:easy']) {
      await world.run(people[0], line, channel);
      await world.advance(8 * SECOND);
    }
  }

  async function sitEverywhere(member: Member): Promise<void> {
    for (let count = 0; count <= TABLE_LIMITS.perPerson; count++)
      await world.run(member, '/snap start', world.discord.addChannel(world.guild));
  }

  test('holds every request of a tour through all commands, controls and routes', async () => {
    const people = world.people('Ana', 'Ben', 'Cy', 'Dee');
    const [ana, ben, cy] = people;
    world.discord.addChannel(world.guild, 'cards');
    ana.permissions |= Permission.ManageGuild | Permission.ManageMessages | Permission.ModerateMembers;
    world.discord.addBot(world.guild);
    await world.settle();
    await playSnarkas(people);
    await playAlone(ana, ben, cy);
    await choosePlayers(people);
    await playSnap(people);
    await playTournament(people);
    await playDaily(ana);
    await (await Solver.open(world, ben)).miss();
    await world.discord.autocomplete(ana, world.channel, '/settings time_zone:ber');
    await world.run(ana, '/settings time_zone:Berlin');
    await playDuel(ben, cy);
    await sitEverywhere(world.people('Hal')[0]);
    await world.restart();
    await world.run(ana, '/snarkas hand');
    for (const name of [
      'play',
      'help',
      'snap rules',
      'gems',
      'leaderboard',
      'replay',
      'settings',
      'preferences',
      'moderate member:@Ben',
      'forget-me',
    ])
      await explore(ana, `/${name}`);
    for (const place of PLACES) await playWithoutBot(place);
    await playUnseen();

    expect(requests.flatMap((request) => api.faultIn(request) ?? []).slice(0, 3)).toEqual([]);
    expect([world.errors, world.discord.traffic.malformed, world.discord.traffic.unanswered]).toEqual([
      [],
      [],
      [],
    ]);

    // The tour must grow with the bot.
    const handlers = [...GAMES, ...FEATURES].flatMap(({ presses = {} }) => Object.keys(presses));
    const sent = JSON.stringify(requests.map(({ body }) => body));
    const unseen = handlers.filter((name) => !new RegExp(`"custom_id":"${name}[:"]`).test(sent));
    // These turn the pages of a long menu or comparison, as `hand-page` does.
    const pagers = ['daily-page', 'duel-page', 'duel-parting', 'retry-page'];
    // Only earlier releases sent `resume`.
    expect(unseen.filter((name) => !pagers.includes(name))).toEqual(['resume']);
    const callbacks = requests.filter(({ route }) => route === CALLBACK);
    expect(new Set(callbacks.map(({ body }) => (body as { type: number }).type))).toEqual(
      new Set([4, 5, 6, 7, 8]),
    );
    expect(requests.some(({ files }) => files.length > 0)).toBe(true);
    expect(Object.keys(world.discord.traffic.byRoute).sort()).toEqual(
      expect.arrayContaining([
        'GET /gateway/bot',
        'GET /applications/{application_id}/commands',
        'PUT /applications/{application_id}/commands',
        'GET /applications/{application_id}/emojis',
        'POST /applications/{application_id}/emojis',
        'POST /channels/{channel_id}/threads',
        `POST ${WEBHOOK}`,
        `GET ${MESSAGES}`,
        `POST ${MESSAGES}`,
        ...[
          `${WEBHOOK}/messages/@original`,
          `${WEBHOOK}/messages/{message_id}`,
          `${MESSAGES}/{message_id}`,
        ].flatMap((route) => [`PATCH ${route}`, `DELETE ${route}`]),
      ]),
    );
  });

  const labelled = (label: string) => ({
    components: [{ type: 1, components: [{ type: 2, style: 1, custom_id: 'a', label }] }],
  });

  test.each([
    [{ body: labelled('x'.repeat(80)) }, /^$/],
    [{ body: labelled('x'.repeat(81)) }, /label must NOT have more than 80/],
    [{ body: { content: 'Hi', allowedMentions: {} } }, /additional properties/],
    [{ body: undefined }, /needs a body/],
    [{ query: new URLSearchParams('wait=true') }, /no parameter wait/],
    [{ method: 'PUT' }, /There is no PUT/],
  ])('the check itself judges case %#', (change, verdict) => {
    const request = { method: 'POST', route: MESSAGES, query: new URLSearchParams(), body: {}, files: [] };
    expect(api.faultIn({ ...request, ...change }) ?? '').toMatch(verdict);
  });
});

// What was rendered or drawn before somebody was erased is not sent after it.
import { PermissionFlagsBits } from 'discord.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Sight } from '../../src/discord/interactions/sight.js';
import { Roles } from '../../src/discord/rest/roles.js';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { JobProcess } from '../../src/lib/job-process.js';
import { range } from '../../src/lib/lists.js';
import { optionsOf } from '../../src/local-discord/message-parts.js';
import type { Member } from '../../src/local-discord/model.js';
import type { ApiRequest, Fault } from '../../src/local-discord/rest/rest-server.js';
import { SaveFailed } from '../../src/tables/table-store.js';
import { plain, Server } from '../features/standings/server.js';
import { DAILY_DEAL } from '../support/defaults.js';
import { checkFigures } from '../support/invariants.js';
import { openWorld } from '../support/open-world.js';
import { waitUntil } from '../support/patience.js';

const NAME = 'Zedekiah';

async function setUp() {
  const world = await openWorld({ dailyDeal: DAILY_DEAL });
  const server = new Server(world);
  await world.settle();
  const zed = server.member(NAME);
  const question = await server.run(zed, '/forget-me');
  const { discord, store } = world;
  const named: string[] = [];
  let isErased = false;
  let fault: (request: ApiRequest) => Fault | undefined = () => undefined;
  discord.fault = (request) => {
    const body = JSON.stringify(request.body ?? '');
    if (isErased && (body.includes(NAME.slice(0, 4)) || body.includes(zed.id))) named.push(body);
    return fault(request);
  };
  const erasePerson = store.erasures.erasePerson.bind(store.erasures);
  const begun = new Promise<void>((resolve) =>
    vi.spyOn(store.erasures, 'erasePerson').mockImplementation((...args) => {
      isErased = true;
      resolve();
      return erasePerson(...args);
    }),
  );
  return {
    world,
    server,
    zed,
    /** The requests that have named them since. */
    named,
    /** Resolves as the erasure begins, with whatever else is under way left as it is. */
    forget: () => (discord.press(zed, question, 'Yes, erase my data'), begun),
    /** The next such request has to be sent again a second later. */
    refuseNext: (isIt: (request: ApiRequest) => boolean) => {
      fault = (request) =>
        isIt(request) ? ((fault = () => undefined), { kind: 'rate-limit', retryAfterMs: SECOND }) : undefined;
    },
  };
}

/** Keeps the pictures that name them waiting, and notes those that are asked for. */
function holdPictures() {
  const run = JobProcess.prototype.run;
  const drawn: string[] = [];
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  let held = () => {};
  const isHeld = new Promise<void>((resolve) => (held = resolve));
  const spy = vi.spyOn(JobProcess.prototype, 'run').mockImplementation(async function (
    this: JobProcess,
    job,
    signal,
  ) {
    if (!job.file.endsWith('-picture.js')) return run.call(this, job, signal);
    const spec = JSON.stringify(job.input);
    drawn.push(spec);
    if (spec.includes(NAME)) await (held(), released);
    return run.call(this, job, signal);
  });
  onTestFinished(() => spy.mockRestore());
  return { drawn, isHeld, release };
}

/** Makes an erasure take as long as it does for somebody with a great many games. */
function slowDown({ world }: Server) {
  const { sql } = world.store;
  const writeInSlices = sql.writeInSlices.bind(sql);
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  vi.spyOn(sql, 'writeInSlices').mockImplementation((steps) => released.then(() => writeInSlices(steps)));
  return release;
}

/** Keeps the next result of a method from its caller until it is released. */
function holdResult<Key extends string>(
  owner: Record<Key, (...args: never[]) => Promise<unknown>>,
  key: Key,
) {
  const method = owner[key];
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const isHeld = new Promise<void>((held) => {
    owner[key] = async function (this: unknown, ...args) {
      owner[key] = method;
      const result = await method.apply(this, args);
      held();
      await released;
      return result;
    };
  });
  onTestFinished(() => void (owner[key] = method));
  return { isHeld, release };
}

async function raced(server: Server, people: Member[]) {
  const game = await server.snap(people);
  for (const member of range(2).flatMap(() => people)) await server.winRace(game, member);
  return game;
}

test('the ending that an erasure brings about is anonymous, however long the erasure takes', async () => {
  const { world, server, zed, named, forget } = await setUp();
  await raced(server, [zed, server.ana]);
  const finish = slowDown(server);
  await forget();
  await waitUntil(() => world.withButton(null, 'Rematch', server.channel));
  finish();
  await world.advance(MINUTE);
  expect(server.ending()).toMatch(/Ana wins[^]*Anonymous left/);
  expect(named).toEqual([]);
});

test('an ending that was waiting for its picture is drawn again', async () => {
  const { world, server, zed, named, forget } = await setUp();
  const game = await raced(server, [server.ana, zed]);
  const pictures = holdPictures();
  await server.run(server.ana, '/snap leave');
  world.discord.press(server.ana, world.withButton(server.ana, 'Yes, leave', server.channel)!, 'Yes, leave');
  await pictures.isHeld;
  await waitUntil(() => game.isOver);
  await forget();
  pictures.release();
  await world.advance(MINUTE);
  expect(server.ending()).toContain('Anonymous wins');
  expect(pictures.drawn.map((spec) => spec.includes(NAME))).toEqual([true, false]);
  expect(world.withButton(null, 'Rematch', server.channel)!.attachments).toHaveLength(1);
  expect(named).toEqual([]);
});

test('messages that were waiting for the disk are rendered again', async () => {
  const { world, server, zed, named, forget } = await setUp();
  const game = await server.snarkas([server.ana, server.ben, zed]);
  let synced = () => {};
  const onDisk = new Promise<void>((resolve) => (synced = resolve));
  const awaitedBy = vi.fn(() => onDisk);
  Object.assign(world.store.sql, { syncs: { awaitedBy, wrote: () => {} } });
  const { member, hand } = game.turn!;
  world.discord.choose(
    member,
    hand,
    game.state.hands[game.state.turn]!.find((it) => it !== 'Z')!,
  );
  await waitUntil(() => awaitedBy.mock.calls.length > 2);
  await forget();
  synced();
  await world.advance(MINUTE);
  expect(plain(world.table(server.channel))).toContain('Anonymous');
  expect(game.plays[0]!.by).not.toMatch(/^computer/);
  expect(named).toEqual([]);
});

test('an answer that has to be sent again says that it is out of date', async () => {
  const { world, server, zed, named, forget, refuseNext } = await setUp();
  server.past([
    [zed, 50],
    [server.ana, 5],
  ]);
  refuseNext(({ route }) => route.endsWith('/callback'));
  const asked = world.discord.run(server.ana, server.channel, '/leaderboard');
  await waitUntil(() => world.logs.some(({ msg }) => msg.includes('further limit')));
  await forget();
  world.clock.advance(1100);
  await world.advance(SECOND);
  expect(plain(asked.message)).toContain('out of date');
  expect(named).toEqual([]);
});

test('a review that was waiting for its picture names nobody who is erased meanwhile', async () => {
  const { world, server, zed, named, forget } = await setUp();
  const game = await server.snarkas([server.ana, zed]);
  await game.playUntil(() => game.state.turnNumber === 12);
  await server.concede(zed, '/snarkas leave');
  await server.concede(server.ana, '/snarkas stop');
  const review = await world.press(server.ana, 'Review', world.withButton(null, 'Review', server.channel));
  const pictures = holdPictures();
  world.discord.press(server.ana, review.message, '📈');
  await pictures.isHeld;
  await forget();
  pictures.release();
  await world.advance(SECOND);
  expect(plain(review.message)).not.toMatch(/out of date|moment/);
  expect(named).toEqual([]);
});

test('a tournament’s board that has to be sent again is rendered again', async () => {
  const { world, server, zed, named, forget, refuseNext } = await setUp();
  const board = await server.run(server.ana, '/tournament start game:snap');
  for (const member of [zed, server.ben, server.cy, server.di]) await world.press(member, 'Join', board);
  await world.advance(10 * SECOND);
  refuseNext(({ method, body }) => method === 'PATCH' && JSON.stringify(body).includes(NAME));
  await server.run(server.di, '/tournament leave');
  await forget();
  await world.advance(MINUTE);
  expect(named).toEqual([]);
});

test('a tournament’s status that was waiting for Discord is read again', async () => {
  const { world, server, zed, named, forget } = await setUp();
  const board = await server.run(server.ana, '/tournament start');
  for (const member of [zed, server.ben, server.cy, server.di]) await world.press(member, 'Join', board);
  await world.press(server.ana, 'Start', board);
  const sight = holdResult(Sight.prototype, 'informed');
  const status = world.discord.run(server.ana, server.channel, '/tournament status');
  await sight.isHeld;
  await forget();
  await waitUntil(() => world.store.erasures.underWay(server.guild.id).length === 0);
  sight.release();
  await world.advance(SECOND);
  expect(plain(status.message)).toContain('Anonymous');
  expect(named).toEqual([]);
});

test('the last board of a tournament is anonymous, though the next one has them too', async () => {
  const { world, server, zed, named, forget, refuseNext } = await setUp();
  const board = await server.run(server.ana, '/tournament start');
  for (const member of [zed, server.ben, server.cy, server.di]) await world.press(member, 'Join', board);
  await world.press(server.ana, 'Start', board);
  await world.advance(10 * SECOND);
  refuseNext(({ method, path }) => method === 'PATCH' && path.endsWith(board.id));
  await server.concede(server.ana, '/tournament stop');
  await server.run(zed, '/tournament start');
  vi.spyOn(world.store.sql, 'writeInSlices').mockRejectedValueOnce(new SaveFailed('The disk is full'));
  await forget();
  await world.advance(5 * SECOND);
  expect(named).toEqual([]);
  expect(plain(board)).toContain('Anonymous');
});

test('a list of opponents that was being counted is counted again', async () => {
  const { world, server, zed, named, forget } = await setUp();
  const { ana } = server;
  ana.permissions |= PermissionFlagsBits.ModerateMembers;
  server.past([
    [zed, 30],
    [ana, 10],
  ]);
  const page = await server.run(ana, '/moderate');
  const counting = holdResult(world.store.sql, 'runInSteps');
  world.discord.forge(ana, page, `moderate-opponents:${ana.id}:0`);
  await counting.isHeld;
  await forget();
  counting.release();
  await world.advance(SECOND);
  expect(optionsOf(page).map(({ value }) => value)).toEqual([expect.stringMatching(/^erased/)]);
  expect(named).toEqual([]);
});

test('a name that Discord was being asked for is not remembered', async () => {
  const { world, server, zed } = await setUp();
  const { ana } = server;
  ana.permissions |= PermissionFlagsBits.ModerateMembers;
  await server.forge(ana, await server.run(ana, '/moderate'), `moderate:${zed.id}:hide`);
  await world.restart();
  const asking = holdResult(Roles.prototype, 'member');
  const history = world.discord.run(ana, server.channel, '/moderate');
  await asking.isHeld;
  await world.store.erasures.erasePerson(server.guild.id, zed.id, { withdraw() {}, reloadSeats() {} });
  asking.release();
  await world.settle();
  expect(await server.forge(ana, history.message, `moderate:${zed.id}`)).not.toContain(NAME);
});

test('somebody hidden stays a mark in a lobby, as a rebuild has it, and is known again from the deal', async () => {
  const { world, server, zed, forget } = await setUp();
  const { ana } = server;
  const targets = () => world.store.sql.column('SELECT target_id FROM moderation');
  ana.permissions |= PermissionFlagsBits.ModerateMembers;
  await server.forge(ana, await server.run(ana, '/moderate'), `moderate:${zed.id}:hide`);
  await forget();
  await world.advance(MINUTE);
  const lobby = await server.run(ana, '/snarkas start');
  await world.press(zed, 'Join', lobby);
  checkFigures(world.store);
  expect(targets()).not.toContain(zed.id);
  await world.press(ana, 'Start', lobby);
  expect(targets()).toEqual([zed.id]);
});

test('a rematch does not name them by the game before', async () => {
  const { world, server, zed, named, forget } = await setUp();
  await server.snap([server.ana, zed, server.ben]);
  await server.concede(server.ana, '/snap stop');
  const lobby = (await world.press(server.ana, 'Rematch', server.channel)).message;
  expect(plain(lobby)).toContain(NAME);
  const finish = slowDown(server);
  await forget();
  const joined = world.discord.press(server.ben, lobby, 'Join');
  await waitUntil(() => joined.state === 'answered');
  finish();
  await world.advance(SECOND);
  expect(named).toEqual([]);
});

test('a slow game that they had left is shown without their name', async () => {
  const { world, server, zed, named, forget } = await setUp();
  await server.snarkas([server.ana, zed, server.ben], 'turn_hours:24');
  await server.concede(zed, '/snarkas leave');
  await world.advance(MINUTE);
  await forget();
  await world.advance(MINUTE);
  expect(plain(world.table(server.channel))).toContain('Anonymous');
  expect(named).toEqual([]);
});

test('no list names somebody whose erasure has yet to reach it', async () => {
  const { world, server, zed, named, forget } = await setUp();
  const { ana, ben, cy } = server;
  ana.permissions |= PermissionFlagsBits.ModerateMembers;
  zed.permissions |= PermissionFlagsBits.ModerateMembers;
  server.past([
    [zed, 30],
    [ana, 10],
  ]);
  await server.forge(zed, await server.run(zed, '/moderate'), `moderate:${cy.id}:hide`);
  const attempt = await server.run(zed, '/daily');
  await world.press(zed, 'Play', attempt);
  while (optionsOf(attempt).length > 0) await world.choose(zed, attempt, optionsOf(attempt)[0]!.value);
  for (let cups = 0; cups < 2; cups++) {
    const board = await server.run(ana, '/tournament start');
    for (const member of [zed, ben, cy]) await world.press(member, 'Join', board);
    await world.press(ana, 'Start', board);
    await server.concede(ana, '/tournament stop');
    await world.advance(MINUTE);
  }
  const page = await server.run(ana, '/moderate');
  const pages = async () => {
    const lines = ['/leaderboard', '/replay', '/daily', '/tournament status', '/moderate'];
    const presses = ['moderate', 'moderate-games', 'moderate-opponents'].map((it) => `${it}:${ana.id}:0`);
    const shown = [];
    for (const line of lines) shown.push(JSON.stringify((await server.run(ana, line)).components));
    for (const id of presses)
      shown.push((await server.forge(ana, page, id)) + JSON.stringify(page.components));
    return shown.map((it) => it.includes(NAME));
  };
  expect(await pages()).toEqual(Array(8).fill(true));
  vi.spyOn(world.store.sql, 'writeInSlices').mockRejectedValueOnce(new SaveFailed('The disk is full'));
  await forget();
  await world.settle();
  expect(world.store.erasures.underWay(server.guild.id)).toEqual([zed.id]);
  expect(await pages()).toEqual(Array(8).fill(false));
  expect(named).toEqual([]);
});

import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { VARIANTS } from '../../../src/games/snap/rules/options.js';
import { cardText } from '../../../src/games/snap/views/words.js';
import { MINUTE, SECOND } from '../../../src/lib/clock.js';
import { buttonsOf, textOf } from '../../../src/local-discord/message-parts.js';
import { concede } from '../../support/controls.js';
import { refusal } from '../../support/english.js';
import { SnapGame } from '../../support/snap.js';
import type { World } from '../../support/world.js';
import { dealt, expectLogToReplay, ledger } from './worlds.js';

describe.each(VARIANTS)('%s', (variant) => {
  test.each([2, 6])('is played to its end by %i, shows no hidden card, and replays', async (players) => {
    const { world, game } = await dealt(players, `variant:${variant} deck:short minutes:0`);
    // The whole log is read at the end, so what was sent is kept with the flips that had been dealt by then.
    const sent: { cards: string[]; flips: number }[] = [];
    world.discord.on('request', ({ body }) => {
      const cards = JSON.stringify(body ?? '').match(
        /(?:10|[2-9AJQK])[♠♥♦♣]\ufe0f?|\b(?:10|[2-9AJQK])[SHDC]\b/g,
      );
      sent.push({ cards: cards ?? [], flips: game.flips.length });
    });
    game.callMatches();
    await game.playUntil();

    const { status, winners } = game.record;
    expect([status, game.state.result?.cause]).toEqual(['finished', 'won']);
    expect(winners).toContain(0);
    expectLogToReplay(world, game);
    expect(game.entries('false-call')).toEqual([]);

    const flips = game.entries('flip');
    expect(flips.map(({ shownAt }) => shownAt)).toEqual(game.flips.map(({ at }) => at));
    const flipped = flips.map(({ card }) => cardText(card, game.record.options));
    flipped.forEach((card, index) => expect(game.flips[index]!.text).toContain(card));
    expect(
      sent.flatMap((it) => it.cards.filter((card) => !flipped.slice(0, it.flips).includes(card))),
    ).toEqual([]);

    const races = game.entries('race').length;
    const gems = [`Ana races ${races}`, ...winners.map((seat) => `${game.people[seat]!.name} win 10`)];
    expect(ledger(world, game)).toEqual(gems.sort());
    const ending = textOf(world.withButton(null, 'Rematch')!);
    expect(ending).toMatch(new RegExp(`${races} races?( won · best| ·) 400 ms`));
    expect(world.withButton(null, 'Rematch')!.attachments).toHaveLength(1);
    expect(world.bot.liveTables()).toBe(0);
  });
});

test('one person plays the computer until time is up, and the gems are credited once', async () => {
  const { world, game } = await dealt(1, 'variant:single deck:short computer:easy minutes:1');
  game.callMatches(() => 900);
  await game.playUntil();
  const races = game.entries('race');
  expect(races.map(({ winner }) => winner)).toEqual(races.map(() => 0));
  const gems = [`Ana races ${races.length}`, 'Ana win 10'];
  expect(ledger(world, game)).toEqual(gems);

  await world.restart();
  const late = await world.settled(world.discord.forge(game.people[0]!, game.table, `snap:${game.id}`));
  expect(textOf(late.message)).toBe(refusal('game-over'));
  expect(ledger(world, game)).toEqual(gems);
  expect(textOf((await world.run(game.people[0]!, '/gems')).message)).toContain(
    `**${races.length + 10}💎** from practice`,
  );
  expect(world.sees(null).filter((it) => textOf(it).includes('💎 practice'))).toHaveLength(1);
});

test('a stranger is told so in private, and nothing changes', async () => {
  const { world, game } = await dealt(2, 'variant:slapjack deck:short flip:manual');
  const [zed] = world.people('Zed');
  await game.toMatch();
  const before = game.record;
  await world.advance(400);
  for (const label of ['SNAP!', 'Flip']) {
    const { message } = await world.press(zed, label, game.table);
    expect([textOf(message), message.onlyFor]).toEqual([refusal('not-seated'), zed.id]);
  }
  await world.advance(SECOND);
  expect(game.record).toEqual(before);
});

test('with manual flips the player in turn flips at once, and the card flips by itself after 5 s', async () => {
  const { world, game } = await dealt(2, 'variant:slapjack flip:manual');
  await game.toFlip(({ call }) => !call);
  const { turn } = game.state;
  await world.advance(300);
  expect((await world.settled(game.press(1 - turn, 'Flip'))).outcome).toMatchObject({ type: 6 });
  await world.settled(game.press(turn, 'Flip'));
  await world.settled(game.press(turn, 'Flip'));
  for (const person of game.people) expect(world.sees(person).at(-1)).toBe(game.table);
  await game.toFlip();
  const [first, second, third] = game.flips.slice(-3).map(({ at }) => at);
  expect([second! - first!, third! - second!]).toEqual([300, 5 * SECOND]);
});

describe('a pause', () => {
  test('comes when nobody presses, sends nothing, and ends with Resume', async () => {
    const { world, game } = await dealt(2, 'variant:slapjack deck:short');
    await game.playUntil(() => game.isPaused);
    expect(game.flips.filter(({ call }) => call)).toHaveLength(5);
    const { requests } = world.discord.traffic;
    await world.advance(9 * MINUTE);
    expect(world.discord.traffic.requests).toBe(requests);

    const dealtSoFar = game.flips.length;
    const [resumedAt] = [world.clock.now(), game.press(1, 'Resume'), game.press(0, 'Resume')];
    expect(await game.toFlip()).toMatchObject({ number: dealtSoFar + 1, at: resumedAt + 3 * SECOND });
    expect(game.entries('resume')).toHaveLength(1);
  });

  test('stops the game after 10 minutes, keeps its gems, and frees the channel', async () => {
    const { world, game } = await dealt(2, 'variant:slapjack deck:short');
    await game.toMatch();
    game.pressAfter(500, 1, 'SNAP!');
    await game.playUntil();
    expect(game.record.ending).toMatchObject({
      reason: 'abandoned',
      at: game.entries('pause')[0]!.at + 10 * MINUTE,
    });
    expect(ledger(world, game)).toEqual(['Ben races 1']);
    expect((await SnapGame.start(world, game.people)).record.status).toBe('playing');
  });

  test('follows a restart in the middle of a race, on the same message and with every card', async () => {
    const { world, game } = await dealt(3, 'deck:short minutes:1');
    const match = await game.toMatch();
    const { table } = game;
    await world.restart(20 * SECOND);
    expect([game.table, game.isPaused]).toEqual([table, true]);
    expect(game.text.replaceAll('~~', '')).toContain(/^# .*/m.exec(match.text)![0]);
    expect(game.entries('flip')).toHaveLength(match.number);

    await world.settled(game.press(1, 'SNAP!'));
    game.press(2, 'Resume');
    game.callMatches();
    await game.playUntil();
    expect([game.record.status, game.entries('false-call')]).toEqual(['finished', []]);
    expectLogToReplay(world, game);
  });
});

test('a player who leaves hands their cards on, and the last one left wins without the 10 gems', async () => {
  const { world, game } = await dealt(3, 'variant:slapjack deck:short');
  const [ana, ben] = game.people;
  game.callMatches((seat) => 700 - 100 * seat);
  await game.playUntil(() => game.entries('race').length === 2);
  game.callMatches(() => null);
  await concede(world, ana!, '/snap leave');
  expect(game.text).toContain('**Ana**\n-# Left the game');
  expect(game.state.players.flatMap(({ down }) => down)).toHaveLength(28);
  expect(textOf((await world.settled(game.press(0, 'SNAP!'))).message)).toBe(refusal('not-seated'));

  await game.toFlip();
  await concede(world, ben!, '/snap leave');
  expect(textOf(world.withButton(null, 'Rematch')!)).toContain('Cy wins!');
  expect(ledger(world, game)).toEqual(['Cy races 2']);
  expectLogToReplay(world, game);
});

test.each([
  ['leaves', '/snap leave', true],
  ['stops the game', '/snap stop', false],
])('a player who is out and then %s keeps their place', async (_, line, playsOn) => {
  const { world, game } = await dealt(4, 'variant:slapjack deck:short minutes:0');
  // Ana and Ben never win a Jack, and the other two take turns.
  const wins = (seat: number) => seat === 2 + (game.entries('race').length % 2);
  game.callMatches((seat) => (wins(seat) ? 400 : 500));
  await game.playUntil(() => game.state.gone.length === 2);
  const [first, second] = game.state.gone as [number, number];
  game.people[second]!.permissions |= PermissionFlagsBits.ManageMessages;
  await concede(world, game.people[second]!, line);
  game.callMatches((seat) => (seat === 2 ? 400 : null));
  await game.playUntil();
  const { places, forfeit } = game.record.verdict!.findings[second]!;
  expect([places[second], places[first], forfeit]).toEqual([2, 3, playsOn ? null : 'conceded']);
});

test('the host stops a game, which credits its races, and Rematch deals the same game again', async () => {
  const { world, game } = await dealt(1, 'variant:irish deck:short pace:fast computer:easy');
  game.callMatches();
  await game.playUntil(() => game.text.includes('🐌'));
  await world.run(game.people[0]!, '/snap stop');
  expect([game.isOver, game.record.status, ledger(world, game)]).toEqual([true, 'stopped', ['Ana races 1']]);
  const rematch = world.game(await world.press(game.people[0]!, 'Rematch'));
  expect(rematch).toMatchObject({ status: 'playing', options: game.record.options });
});

describe('a table that chat has buried', () => {
  const copies = (world: World) =>
    world.sees(null).filter((it) => buttonsOf(it).some(({ label }) => label === 'SNAP!'));

  test('stays put during a race, and comes down with its result', async () => {
    const { world, game } = await dealt(2, 'variant:slapjack deck:short');
    await game.toMatch();
    const { table } = game;
    world.discord.chat(game.people[1]!, world.channel, 'good luck');
    game.pressAfter(500, 1, 'SNAP!');
    await world.advance(600);
    expect(game.table).toBe(table);
    await world.advance(400);
    expect(copies(world)).toEqual([world.sees(null).at(-1)]);
    expect(game.text).toContain('**Ben** wins');

    const moved = game.table;
    game.callMatches();
    await game.playUntil(() => game.text.includes('**Ana** wins'));
    expect(game.table).toBe(moved);
  });

  test('comes down on /snap table, and a press on the old copy still counts', async () => {
    const { world, game } = await dealt(2, 'variant:slapjack deck:short');
    world.discord.chat(game.people[1]!, world.channel, 'good luck');
    await game.toMatch();
    await world.advance(400);
    game.press(1, 'SNAP!', { delayMs: 200 });
    const { message } = await world.run(world.people('Zed')[0], '/snap table');
    game.pressAfter(50, 0, 'SNAP!');
    await game.toFlip();
    expect(copies(world)).toEqual([message]);
    expect(game.entries('race')).toMatchObject([{ winner: 1, calls: [{ ms: 400 }, { ms: 450 }] }]);
  });
});

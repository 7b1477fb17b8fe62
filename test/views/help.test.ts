import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { VARIANTS } from '../../src/games/snap/rules/options.js';
import { variantName } from '../../src/games/snap/views/words.js';
import { buttonsOf, optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import { t } from '../support/english.js';
import { expectNoNewFault } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';
import { World } from '../support/world.js';

/** About one screen of a phone, counting a card's face as two letters. */
const LONGEST_PAGE = 750;

let world: World;
beforeAll(async () => {
  world = await World.start({ cardFaces: true });
});
afterEach(() => expectNoNewFault(world));
afterAll(() => world.close());

/** A server of its own for each test. */
async function server() {
  const guild = world.discord.addGuild();
  const channel = world.discord.addChannel(guild);
  const people = ['Ana', 'Ben', 'Cy', 'Di'].map((name) => world.discord.addMember(guild, name));
  await world.settle();
  const run = async (member: Member, line: string) => (await world.run(member, line, channel)).message;
  return { guild, channel, people, ana: people[0]!, ben: people[1]!, run };
}

/** Presses Next to the last page, and returns the text of each. */
async function readAll(member: Member, message: Message) {
  expect(message.onlyFor).toBe(member.id);
  const pages = [textOf(message)];
  for (;;) {
    const next = buttonsOf(message).find(({ label }) => label?.startsWith('Next'));
    if (!next) break;
    await world.press(member, next.label!, message);
    pages.push(textOf(message));
  }
  pages.forEach((page, index) => {
    expect(page).toContain(`Page ${index + 1} of ${pages.length}`);
    expect(page.replace(/<:\w+:\d+>/g, '[]').length).toBeLessThan(LONGEST_PAGE);
  });
  return pages;
}

describe('/help', () => {
  it('names every command that the bot has registered', async () => {
    const { ana, run } = await server();
    const pages = (await readAll(ana, await run(ana, '/help'))).join();
    ana.permissions = -1n;
    const commands = world.discord.commandsFor(ana).filter(({ name }) => name !== 'help');
    expect(commands.length).toBeGreaterThan(10);
    for (const { name } of commands) expect(pages).toContain(`\`/${name}\``);
  });

  it('leads with starting a game, and leaves its later pages one row of buttons', async () => {
    const { ana, run } = await server();
    const message = await run(ana, '/help');
    const labels = () => buttonsOf(message).map(({ label }) => label);
    expect(labels().slice(0, 3)).toEqual(['Try Snarkas', 'Snarkas rules', 'Try Snap']);
    await world.press(ana, 'Next: Commands', message);
    expect(labels()).toEqual(['Add to my account', 'Back', 'Next']);
    await world.press(ana, 'Next', message);
    expect(labels()).toEqual(['Back', expect.stringMatching(/^Next/)]);
  });

  it('leads to the rules of both games and back, in one message', async () => {
    const { ana, channel, run } = await server();
    const message = await run(ana, '/help');
    for (const [label, heading] of [
      ['Snarkas rules', 'Snarkas · How to play'],
      ['Next: Collecting', 'Snarkas · Collecting'],
      ['Back', 'Snarkas · How to play'],
      ['All help', 'Help · Games'],
      ['Snap rules', 'Classic Snap · How to play'],
    ] as const) {
      await world.press(ana, label, message);
      expect(textOf(message)).toContain(heading);
    }
    expect(world.sees(ana, channel)).toEqual([message]);
    expect(world.sees(null, channel)).toEqual([]);
  });

  it.each([
    'help',
    'help:1:poker:2',
    'help::overview:99',
    'help::overview:length',
    'help::overview:-1',
    'rules:1',
  ])('opens at its first page for the made-up button %s', async (id) => {
    const { ana, run } = await server();
    const answer = await world.settled(world.discord.forge(ana, await run(ana, '/snap rules'), id));
    expect(textOf(answer.message)).toContain('Help · Games');
  });
});

describe('the rules of Snarkas', () => {
  it('start with a page that is enough to play, in the bot’s own cards', async () => {
    const { ana, run } = await server();
    const [first] = await readAll(ana, await run(ana, '/snarkas rules'));
    for (const needed of ['50 gems', 'Flop', 'add up', 'lay a card', 'Aster', 'ZAP', 'SNARKAS'])
      expect(first).toContain(needed);
    expect(first).toMatch(/Your <:seven:\d+> collects <:three:\d+> \+ <:four:\d+>/);
  });

  it('follow the table whose Rules button was pressed, on every page, for a spectator too', async () => {
    const { people, channel } = await server();
    await SnarkasGame.start(world, people.slice(0, 3), 'goal:100 must_capture:true turn_seconds:30', channel);
    const di = people[3]!;
    const pages = (await readAll(di, (await world.press(di, 'Rules', channel)).message)).join();
    for (const expected of ['100 gems', 'on **100**', 'must collect', '30 seconds', 'You get 4 cards'])
      expect(pages).toContain(expected);
    expect(pages).not.toMatch(/never have to collect|team/i);
  });

  it('explain teams to four players, and no timer to one', async () => {
    const four = await server();
    await SnarkasGame.start(world, four.people, '', four.channel);
    const teams = (await readAll(four.ben, await four.run(four.ben, '/snarkas rules'))).join();
    expect(teams).toMatch(/first team.*You get 6 cards at a time.*Partners/s);

    const { ana, run } = await server();
    await run(ana, '/snarkas start computer:easy');
    const alone = (await readAll(ana, await run(ana, '/snarkas rules'))).join();
    expect(alone).toContain('no timer');
    expect(alone).not.toContain('seconds');
  });

  it('follow the caller’s table, else one in the channel, else the server’s defaults', async () => {
    const { guild, people, ana, ben, run } = await server();
    const goalFor = async (member: Member) =>
      /(\d+) gems/.exec(textOf(await run(member, '/snarkas rules')))?.[1];
    world.store.settings.change(guild.id, { snarkas: { goal: 75 } });
    await run(people[2]!, '/snap start');
    expect(await goalFor(ana)).toBe('75');
    await run(ana, '/snarkas start goal:100');
    await run(ben, '/snarkas start goal:150');
    expect([await goalFor(ana), await goalFor(ben), await goalFor(people[2]!)]).toEqual([
      '100',
      '150',
      '100',
    ]);
  });

  it('tell nothing of a table in another server', async () => {
    const [there, here] = [await server(), await server()];
    const { id } = await world.run(there.ana, '/snarkas start goal:150', there.channel);
    const message = await here.run(here.ana, '/help');
    await world.settled(world.discord.forge(here.ana, message, `help:${id}:snarkas:0`));
    expect(textOf(message)).toContain('**50 gems**');
  });

  it('start a practice game', async () => {
    const { ana, run } = await server();
    const opened = await world.press(ana, 'Practice game', await run(ana, '/snarkas rules'));
    expect(world.game(opened)).toMatchObject({ kind: 'snarkas', status: 'playing' });
  });
});

describe('the rules of Snap', () => {
  it.each(VARIANTS)('reach %s, and start a practice game of it', async (variant) => {
    const { guild, ana, run } = await server();
    world.store.settings.change(guild.id, { snap: { variant: variant === 'irish' ? 'single' : 'irish' } });
    const message = await run(ana, '/snap rules');
    await world.choose(ana, message, variant);
    expect(optionsOf(message).filter((option) => option.default)).toMatchObject([{ value: variant }]);

    const [first, second] = await readAll(ana, message);
    expect(first).toContain(`${variantName({ variant }, t)} · How to play`);
    expect(second!.includes('SNAP POOL!')).toBe(variant === 'classic' || variant === 'single');
    const opened = await world.press(ana, 'Practice game', message);
    expect(world.game(opened)).toMatchObject({ kind: 'snap', status: 'playing', options: { variant } });
  });

  it.each([
    [
      'variant:irish deck:short pace:slow minutes:1',
      /Irish Snap.*Ace, 8, 9.*2\.5 seconds.*28 cards.*1 minute\*\* the fewest/s,
    ],
    ['variant:slapjack flip:manual minutes:0', /Slapjack.*press \*\*Flip.*52 cards.*no time limit/s],
  ])('follow a table with %s', async (options, expected) => {
    const { ana, ben, run } = await server();
    const lobby = await run(ana, `/snap start ${options}`);
    expect((await readAll(ben, (await world.press(ben, 'Rules', lobby)).message)).join()).toMatch(expected);
  });
});

it('turns pages after a restart, which uploads no card again', async () => {
  const { ana, run } = await server();
  await run(ana, '/snarkas start goal:75');
  const message = await run(ana, '/snarkas rules');
  const uploads = () => world.discord.traffic.byRoute['POST /applications/{application_id}/emojis'];
  expect(uploads()).toBe(15);
  await world.restart();
  expect((await readAll(ana, message)).slice(3).join()).toMatch(/<:ten_with_3_gems:\d+>.*on \*\*75\*\*/s);
  expect(uploads()).toBe(15);
});

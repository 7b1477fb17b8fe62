import { expect, onTestFinished, test } from 'vitest';
import { buttonsOf, menusOf, textOf } from '../../src/local-discord/message-parts.js';
import { startPlayground } from '../../src/playground/server.js';
import { openWorld } from '../support/open-world.js';
import { Visitor } from './visitor.js';

async function openPlayground() {
  const world = await openWorld({ rateLimits: false });
  const { url, close, places } = await startPlayground({ discord: world.discord, port: 0 });
  onTestFinished(close);
  await world.settle();
  return {
    world,
    guild: places[0],
    as: (name: string) => Visitor.connect(url, name, () => world.settle()),
  };
}

test('the first persona owns the server, and can run every command and subcommand', async () => {
  const { world, guild, as } = await openPlayground();
  const ana = await as('Ana');
  expect(guild.owner?.name).toBe('Ana');
  const all = world.discord.globalCommands
    .filter(({ type }) => type === 1)
    .flatMap(({ name, options = [] }) => {
      const subcommands = options?.filter(({ type }) => type === 1) ?? [];
      return subcommands.length > 0 ? subcommands.map((it) => `${name} ${it.name}`) : name;
    });
  expect(all).toContain('moderate');
  expect(ana.directory.commands.map(({ name }) => name).sort()).toEqual(all.toSorted());
  for (const name of all)
    expect(textOf(await ana.run(`/${name}`)), name).not.toMatch(/needs? the .* permission/);
});

test('one persona may do all that /moderate offers, one may only moderate, and the others may not', async () => {
  const { as } = await openPlayground();
  const [ana, fay, cy] = [await as('Ana'), await as('Fay'), await as('Cy')];
  const offers = ({ directory }: Visitor) =>
    directory.commands.map(({ name }) => name).filter((name) => /settings|moderate/.test(name));
  expect([ana, fay, cy].map(offers)).toEqual([['settings', 'moderate'], ['moderate'], []]);
  expect(textOf(await fay.press(await fay.run('/moderate member:Cy'), 'Hide'))).toMatch(/hidden/i);
  const question = await ana.press(await ana.run('/moderate member:Fay'), 'Erase');
  expect(textOf(await ana.press(question, buttonsOf(question)[0]!.label!))).toMatch(/eras/i);
});

test('the personas are enough for a tournament, and there are roles that the bot can give', async () => {
  const { as } = await openPlayground();
  const ana = await as('Ana');
  const signUp = await ana.run('/tournament start');
  for (const { name } of ana.directory.personas.slice(1)) await (await as(name)).press(signUp, 'Join');
  await ana.press(signUp, 'Start');
  await ana.until(() => [...ana.messages.values()].flatMap(buttonsOf).some(({ label }) => label === 'Ready'));

  const page = await ana.press(await ana.run('/settings'), 'Honours');
  const { custom_id: customId } = menusOf(page).find(({ type }) => type === 6)!;
  const { id } = ana.directory.roles.find(({ name }) => name === 'Champion')!;
  expect(await ana.act({ kind: 'choose', messageId: page.id, customId, values: [id] })).toBeNull();
  await ana.until(() => JSON.stringify(ana.messages.get(page.id)).includes(id));
});

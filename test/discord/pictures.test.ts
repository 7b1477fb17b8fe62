// What Discord won't take as it is still arrives, with its facts and its buttons.
import { expect, test } from 'vitest';
import { slashCommand } from '../../commands/slash-command.js';
import type { Handler } from '../../src/discord/interactions/app.js';
import { FEATURES } from '../../src/features/index.js';
import { SECOND } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { buttonsOf, optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Fault } from '../../src/local-discord/rest/rest-server.js';
import {
  button,
  illustrated,
  image,
  menu,
  panel,
  row,
  text,
  type Notice,
} from '../../src/views/components.js';
import { openWorld } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';
import { Cup } from '../support/tournament.js';

const go = (run: Handler) => ({ define: () => slashCommand('go', 'Go').toJSON(), run });
const withCommand = (run: Handler) => openWorld({ features: [{ commands: [go(run)] }] });

test('where uploads are limited, the score, the ending and the review come as text, after a restart too', async () => {
  const world = await openWorld({ seed: 2 });
  const [ana, ben] = world.people('Ana', 'Ben');
  world.guild.uploadsLimited = true;
  await (await SnarkasGame.start(world, [ana, ben], 'goal:0')).skip();
  await world.advance(10 * SECOND);
  expect(world.sees(null).map(textOf).join()).toMatch(/🏆[^]*cards carrying/);
  await world.restart();
  const review = await world.press(ana, 'Review', world.withButton(null, 'Rematch'));
  await world.press(ana, '📈', review.message);
  expect(textOf(review.message)).toMatch(/Review for Ana\nThe winning chances.*%/);
  expect(world.logs.filter(({ code }) => code === 400001).length).toBeGreaterThanOrEqual(2);
});

test('where uploads are limited, a champion is named', async () => {
  const world = await openWorld();
  world.guild.uploadsLimited = true;
  const cup = await Cup.start(world, 4, 'rounds:1');
  await cup.hurry();
  cup.checkEnded(1);
});

const NOTICE: Notice = {
  drawing: { file: 'any', input: null } as Notice['drawing'],
  message: (picture) => panel(0, picture ? image(picture, 'Facts') : text('Facts'), row(button('On', 'on'))),
};
const draw = () => illustrated(() => NOTICE, 'a.png', { run: async () => new Uint8Array(9) });

test.each<Fault | undefined>([
  undefined,
  { kind: 'error', status: 403, code: 400001 },
  { kind: 'error', status: 400, code: 400001 },
  { kind: 'error', status: 400, code: 50035 },
  { kind: 'error', status: 403, code: 50013 },
  { kind: 'error', status: 413 },
  { kind: 'error', status: 500 },
  { kind: 'reset' },
])(
  'an answer, an edit and a post with a picture each arrive once, when the picture meets %j',
  async (fault) => {
    const world = await withCommand(async (asked, { channels }) => {
      asked.reply(await draw());
      await asked.revise(await draw());
      void channels.post({ guildId: asked.club.id, channelId: asked.channelId }, await draw(), 'post');
    });
    const [ana] = world.people('Ana');
    const seen: unknown[] = [];
    world.discord.on('message', (it) =>
      seen.push([it.attachments.length || textOf(it), buttonsOf(it).length]),
    );
    world.discord.fault = ({ files }) => (files.length > 0 ? fault : undefined);
    await world.run(ana, '/go');
    await world.advance(2 * SECOND);
    expect(seen).toEqual(range(3).map(() => [fault ? 'Facts' : 1, 1]));
  },
);

test('a private answer whose picture is refused keeps its way back to the game', async () => {
  const world = await openWorld({
    features: [...FEATURES, { commands: [go(async (asked) => asked.reply(await draw()))] }],
  });
  const [ana] = world.people('Ana');
  await SnarkasGame.start(world, [ana], 'computer:easy');
  world.guild.uploadsLimited = true;
  const { message } = await world.run(ana, '/go');
  expect([textOf(message), ...buttonsOf(message).map((it) => it.label)]).toEqual(['Facts', 'On', 'My hand']);
});

test('a message of over 10,000 bytes is cut to size, and keeps its heading, options and buttons', async () => {
  const options = range(25).map((it) => ({
    label: '場'.repeat(20),
    value: `${it}`,
    description: '取'.repeat(90),
  }));
  const lines = range(39).map(() => '宝'.repeat(99));
  const message = panel(
    0,
    text('Heading', ...lines),
    row(menu('pick', 'Pick', options)),
    row(button('On', 'on')),
  );
  const world = await withCommand((asked) => asked.reply(message));
  const shown = (await world.run(world.people('Ana')[0], '/go')).message;
  expect(textOf(shown)).toMatch(/^Heading\n(宝{99}\n){15,}…$/);
  expect([optionsOf(shown).length, buttonsOf(shown).length]).toEqual([25, 1]);
});

test('the local Discord answers such a message with a 500', async () => {
  const { discord, channel } = await openWorld();
  const post = async (characters: number) => {
    const response = await fetch(`${discord.apiUrl}/v10/channels/${channel.id}/messages`, {
      method: 'POST',
      headers: { authorization: `Bot ${discord.token}`, 'content-type': 'application/json' },
      body: JSON.stringify({ flags: 1 << 15, components: [text('宝'.repeat(characters))] }),
    });
    return response.status;
  };
  expect([await post(3300), await post(3400)]).toEqual([200, 500]);
  expect(discord.traffic.malformed.splice(0)).toHaveLength(1);
});

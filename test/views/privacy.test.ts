import { expect, test } from 'vitest';
import { readConfig } from '../../src/host/config/config.js';
import { buttonsOf, textOf } from '../../src/local-discord/message-parts.js';
import { openWorld } from '../support/open-world.js';
import { scratch } from '../support/scratch.js';

test("/help links the host's pages", async () => {
  const env = { PRIVACY_URL: 'https://example.org/our privacy', SUPPORT_URL: 'https://example.org/help' };
  const world = await openWorld({ links: readConfig(env, scratch()).links });
  const [ana] = world.people('Ana');
  const { message } = await world.run(ana, '/help');
  await world.press(ana, 'Privacy', message);
  expect(buttonsOf(message).map(({ label }) => label)).toContain('Erase my data');
  expect(buttonsOf(message).filter(({ url }) => url)).toMatchObject([
    { label: 'Privacy policy', url: 'https://example.org/our%20privacy' },
    { label: 'Support', url: 'https://example.org/help' },
  ]);
});

test('without them it has a privacy page of its own', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  const { message } = await world.run(ana, '/help');
  await world.press(ana, 'Privacy', message);
  expect(textOf(message)).toMatch(/What is stored.*\/forget-me/s);
  await world.press(ana, 'Next', message);
  expect(textOf(message)).toMatch(/Who sees it.*report a problem/s);
  await world.press(ana, 'Back', message);
  await world.press(ana, 'Back', message);
  await world.press(ana, 'Next: Privacy', message);
  expect(textOf(message)).toContain('What is stored');
});

test.each([
  'example.org',
  'mailto:a@example.org',
  'https://a:b@example.org',
  `https://example.org/${'x'.repeat(500)}`,
])('a link that Discord would refuse, or that holds a password, is refused at the start (%#)', (url) => {
  const { problems, links } = readConfig({ SUPPORT_URL: url }, scratch());
  expect(problems).toMatchObject([{ setting: 'SUPPORT_URL', message: expect.stringContaining('web page') }]);
  expect(links.support).toBeUndefined();
});

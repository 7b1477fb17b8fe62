import { expect, test } from 'vitest';
import { openWorld } from '../support/open-world.js';

test('after /forget-me the threads lose their name, even one whose lobby they left, and others keep theirs', async () => {
  const world = await openWorld();
  const [zed, ana] = world.people('Zed', 'Ana');
  for (const member of [zed, zed, ana]) await world.run(member, '/snarkas start thread:true');
  const threads = [...world.guild.channels.values()].filter(({ thread }) => thread);
  await world.press(ana, 'Join', threads[0]);
  await world.press(zed, 'Leave', threads[0]);
  await world.run(zed, '/snarkas leave', threads[1]);
  threads[1]!.thread!.archived = true;
  await world.press(zed, 'Yes, erase my data', (await world.run(zed, '/forget-me')).message);
  await world.advance(5000);
  expect(threads.map(({ name }) => name.replace('Snarkas · first to 50 gems', ''))).toEqual([
    '',
    '',
    ' · Ana',
  ]);
});

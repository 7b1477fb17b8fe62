import { expect, onTestFinished, test } from 'vitest';
import { lacksChromium, launchBrowser, PHONE, Tab } from '../../support/browser.js';
import { openWorld } from '../../support/open-world.js';
import { Cup } from '../../support/tournament.js';

test.skipIf(lacksChromium())('on a phone, Ana holds a tournament of twelve', async () => {
  const world = await openWorld();
  const people = world.people(...'Ana Ben Cy Dee Eli Fay Gus Hal Ivy Jo Kim Lou'.split(' '));
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const tab = await Tab.open(browser, world, { viewport: PHONE });
  onTestFinished(() => tab.close());
  const pane = tab.pane(people[0]!);
  const press = (name: string) => tab.press(people[0]!, name);
  const follow = (name: string) => pane.getByText(name, { exact: true }).last().click();

  await pane.getByRole('textbox').fill('/tournament start rounds:1');
  const opened = await tab.answered(() => tab.page.keyboard.press('Enter'));
  const cup = new Cup(world, opened.id, people);
  for (const member of people.slice(1)) await world.press(member, 'Join', opened.message);
  await cup.breathe();
  await pane.getByText('12 players').waitFor();
  await press('Start');
  await cup.breathe();
  await pane.getByText('Round 1 of 1').waitFor();

  await press('My table');
  await follow('Go to the table');
  await press('Ready');
  await pane.getByText('Ana is ready').waitFor();
  const own = cup.called.find((it) => it.people.includes(people[0]!))!;
  await world.press(
    own.people.find((it) => it !== people[0])!,
    'Ready',
    own.call,
  );
  await pane.getByText('YOUR HAND').waitFor();

  await cup.hurry();
  cup.checkEnded(1);
  await pane.getByRole('navigation').getByRole('button').first().click();
  await pane.getByRole('heading', { name: /Ana is the champion/ }).waitFor();
  await pane.getByRole('img', { name: /A golden cup for Ana/ }).waitFor();
  expect(tab.errors).toEqual([]);
});

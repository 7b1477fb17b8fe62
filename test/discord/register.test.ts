import { REST } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { definitionsFor } from '../../commands/index.js';
import { registerCommands, registeredCommands } from '../../src/discord/setup/registrar.js';
import { MODULES } from '../../src/features/index.js';
import { LocalDiscord } from '../../src/local-discord/local-discord.js';
import { ManualClock } from '../support/manual-clock.js';

test('commands are written when they differ, and only then', async () => {
  const discord = await LocalDiscord.start({ clock: new ManualClock() });
  onTestFinished(() => discord.close());
  const rest = new REST({ api: discord.apiUrl }).setToken(discord.token);
  const json = JSON.stringify(definitionsFor(MODULES, true));
  const register = async (text: string) =>
    registerCommands(
      rest,
      discord.applicationId,
      await registeredCommands(rest, discord.applicationId),
      JSON.parse(text),
    );

  expect(await register(json)).toBe(true);
  expect(await register(json)).toBe(false);
  expect(await register(JSON.stringify(JSON.parse(json).reverse()))).toBe(false);
  for (const changed of [
    json.replace('"description":"', '"description":"New: '),
    json.replace('"value":50', '"value":51'),
    json.replace('"min_value":0,', ''),
    json.replace('"contexts":[0]', '"contexts":[0,1]'),
  ])
    expect([await register(changed), await register(json)]).toEqual([true, true]);
  expect(discord.traffic.byRoute['PUT /applications/{application_id}/commands']).toBe(9);
});

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readConfig, type Config } from '../../src/host/config/config.js';
import { importFile, restoreFile } from '../../src/host/transfer.js';
import { SECOND } from '../../src/lib/clock.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Member } from '../../src/local-discord/model.js';
import { exportOf } from './sample-games.js';
import { scratch } from './scratch.js';
import type { World } from './world.js';

/** The host's commands on a world's database. Those that need the bot stopped start it again, and return what they print. */
export class Host {
  private readonly config: Config;
  private files = 0;

  constructor(private readonly world: World) {
    this.config = readConfig({ DATABASE_PATH: world.databasePath }, scratch());
  }

  backup(): string {
    const file = join(this.config.directory, `${++this.files}.db`);
    this.world.store.backup(file);
    return file;
  }

  export(): string {
    return exportOf(this.world.store);
  }

  restore(backup: string): Promise<string> {
    return this.whileStopped((config) => restoreFile(config, backup));
  }

  import(text: string): Promise<string> {
    writeFileSync(join(this.config.directory, 'all.json'), text);
    return this.whileStopped((config) => importFile(config, 'all.json', false));
  }

  async whileStopped<T>(command: (config: Config) => T | Promise<T>): Promise<T> {
    const { world } = this;
    await world.stopBot();
    world.clock.advance(SECOND);
    const result = await command(this.config);
    await world.startBot();
    return result;
  }
}

export async function forgetMe(world: World, member: Member, channel?: Channel): Promise<void> {
  const { message } = await world.run(member, '/forget-me', channel);
  await world.press(member, 'Yes, erase my data', message);
  await world.eventually(() => textOf(message).includes('are erased'));
  await world.advance(SECOND);
}

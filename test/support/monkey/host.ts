import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readConfig, type Config } from '../../../src/host/config/config.js';
import { erase } from '../../../src/host/erase.js';
import { backUp, importFile, restoreFile } from '../../../src/host/transfer.js';
import { MINUTE } from '../../../src/lib/clock.js';
import type { Member } from '../../../src/local-discord/model.js';
import { openStoreForReading, type Store } from '../../../src/store/store.js';
import { exportText } from '../../../src/store/transfer/export.js';
import { clubIdOf } from '../places.js';
import type { World } from '../world.js';
import { jobsAround, underWay, type Overlaps } from './overlaps.js';
import { bytesOf, type Holdings, type Witness } from './witness.js';

export interface Copy {
  readonly file: string;
  readonly holdings: Holdings;
}

/** Whoever runs the bot, with the command line's own functions. */
export class Host {
  readonly backups: Copy[] = [];
  readonly exports: Copy[] = [];
  private readonly config: Config;

  constructor(
    private readonly world: World,
    private readonly witness: Witness,
    private readonly overlaps: Overlaps,
  ) {
    const path = world.databasePath;
    this.config = readConfig({ DATABASE_PATH: path, BACKUPS_KEPT: '2' }, dirname(path));
  }

  backUp(): void {
    const file = join(this.config.directory, `backup-${this.backups.length}.db`);
    this.read((store) => {
      this.overlaps.count('backup', underWay(store));
      this.backups.push({ file, holdings: this.witness.checkKept(store) });
    });
    backUp(this.config, file);
    this.witness.checkCopy('A new backup', bytesOf(file), { ids: false });
  }

  export(): void {
    const file = join(this.config.directory, `export-${this.exports.length}.json`);
    this.read((store) => {
      this.overlaps.count('export', underWay(store));
      this.exports.push({ file, holdings: this.witness.checkKept(store) });
      const text = [...exportText(store)].join('');
      this.witness.checkExport(text, { ids: false });
      writeFileSync(file, text);
    });
  }

  async stop(): Promise<void> {
    await this.world.settle();
    await this.world.stopBot();
    this.read((store) => this.overlaps.count('stop', underWay(store)));
  }

  async kill(): Promise<void> {
    this.overlaps.count('stop', underWay(this.world.store));
    await this.world.killBot();
  }

  /** Kills it among the requests that the last presses have caused. */
  async killAfter(turns: number): Promise<void> {
    const { store, discord } = this.world;
    await jobsAround(store, () => discord.awaitingAnswer === 0 && turns-- <= 0);
    await this.kill();
  }

  async start(downFor: number): Promise<void> {
    const { world } = this;
    world.clock.advance(downFor);
    await world.startBot();
  }

  /** Lets every job come to its end. The bot keeps an erased person's id until it has taken back their roles. */
  async rest(): Promise<void> {
    const { world } = this;
    await world.advance(MINUTE, () => !world.store.sql.row('SELECT 1 FROM roles_to_take'));
  }

  restore({ file, holdings }: Copy): void {
    this.read((store) => {
      this.overlaps.count('restore', underWay(store));
      this.witness.checkKept(store);
    });
    this.witness.restores(holdings);
    restoreFile(this.config, file);
    this.read((store) => this.witness.checkKept(store));
  }

  import({ file, holdings }: Copy): void {
    this.read((store) => {
      this.overlaps.count('import', underWay(store));
      this.witness.checkKept(store);
      this.witness.imports(holdings, readFileSync(file, 'utf8'), store);
    });
    importFile(this.config, file, false);
    this.read((store) => this.witness.checkKept(store));
  }

  async erase(member: Member): Promise<void> {
    this.read((store) => {
      this.overlaps.count('erasure', underWay(store));
      this.witness.checkKept(store);
    });
    this.witness.asked(member)();
    await erase(this.config, { guild: clubIdOf(member.guild), user: member.id, yes: true });
  }

  private read(use: (store: Store) => unknown): void {
    const store = openStoreForReading(this.world.databasePath, this.world.modules);
    try {
      use(store);
    } finally {
      store.close();
    }
  }
}

import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { defineConfig, type Plugin } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { PATIENCE } from './test/support/patience.js';

const root = import.meta.dirname;

/** A test that imports a source file gets its build, which Node runs faster than Vite would. Stacks name the source. */
const built: Plugin = {
  name: 'built',
  enforce: 'pre',
  resolveId(source, importer) {
    if (!importer || !source.startsWith('.')) return null;
    const path = relative(root, resolve(dirname(importer), source));
    const file = join(root, 'dist', path).replaceAll('\\', '/');
    return /^(src|commands)\b/.test(path) && existsSync(file) ? file : null;
  },
};

const LONG =
  /\/(monkey\.slow|fit\.slow|double-taps\.slow|crashes\.slow|crowd\.slow|starting\.slow|daily|contract|discord-races)\.test\.ts$/;

/** Until it has timed a run, Vitest goes by size, and a short file that takes long would leave a core idle at the end. */
class LongFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isLong = ({ moduleId }: TestSpecification): number => Number(LONG.test(moduleId));
    return (await super.sort(files)).sort((one, other) => isLong(other) - isLong(one));
  }
}

export default defineConfig({
  plugins: [built],
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: ['test/support/build.ts'],
    server: { deps: { external: [/\/dist\/(src|commands)\//] } },
    sequence: { sequencer: LongFirst },
    // The longest take some 20 s, and three times that on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: PATIENCE } },
    // The slow tests often wait. `npm test` takes one worker less, since each costs seconds to load and warm up.
    maxWorkers: availableParallelism() + 1,
    // Loading discord.js once per worker, not once per file, halves the run.
    isolate: false,
  },
});

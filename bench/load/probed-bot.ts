import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { packageFile } from '../../src/lib/package-files.js';
import { ChildBot } from '../../test/support/child-bot.js';
import { loggedErrors, type Venue } from '../../test/support/crowd/venue.js';
import type { Questions } from './probe.js';

/** The bot, or the bare one, as a child process with the probe in it. */
export class ProbedBot {
  readonly child: ChildBot;

  /** Waits until the card faces are up too, so that their drawing is no part of any figure. */
  static async start(venue: Venue): Promise<ProbedBot> {
    const bot = new ProbedBot(venue);
    await bot.child.waitFor(/Uploaded the card faces/);
    return bot;
  }

  constructor(
    private readonly venue: Venue,
    which: 'snarkas' | 'bare' = 'snarkas',
  ) {
    const folder = compiledInto(venue.folder);
    const nodeArgs = ['--expose-gc', '--import', pathToFileURL(join(folder, 'probe.js')).href];

    this.child = new ChildBot({
      ...venue.child,
      ...(which === 'bare' ? { command: bareBotCommand(venue, nodeArgs) } : { nodeArgs }),
    });
  }

  errors(): string[] {
    const { malformed } = this.venue.discord.traffic;
    return [
      ...loggedErrors(this.child.output),
      ...malformed.map(({ route }) => `A malformed request to ${route}`),
    ];
  }

  async ask<Name extends keyof Questions>(
    name: Name,
    details: Parameters<Questions[Name]>[0],
  ): Promise<Awaited<ReturnType<Questions[Name]>>> {
    const [, url] = await this.child.waitFor(/The probe is at (\S+)\n/);
    const response = await fetch(url + name, {
      method: 'POST',
      headers: { connection: 'close' },
      body: JSON.stringify(details),
    });
    return response.json();
  }
}

export function bareBotCommand({ folder }: Venue, nodeArgs: readonly string[] = []): [string, ...string[]] {
  return [process.execPath, ...nodeArgs, join(compiledInto(folder), 'bare-bot.js')];
}

/** Plain JavaScript beside a link to the built bot: a TypeScript loader in the child would spoil its figures. */
function compiledInto(root: string): string {
  const outdir = join(root, 'bench', 'load');
  if (existsSync(outdir)) return outdir;
  const entryPoints = ['probe', 'usage', 'bare-bot'].map((name) => packageFile(`bench/load/${name}.ts`));
  buildSync({ entryPoints, outdir, format: 'esm', target: 'node20' });
  writeFileSync(join(root, 'package.json'), '{ "type": "module" }');
  symlinkSync(packageFile('dist/src'), join(root, 'src'), 'junction');
  symlinkSync(packageFile('node_modules'), join(root, 'node_modules'), 'junction');
  return outdir;
}

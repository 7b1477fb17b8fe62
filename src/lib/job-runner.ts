// The program of a JobProcess. It ends when its parent does.
import { pathToFileURL } from 'node:url';
import type { Job } from './job.js';
import { packageFile } from './package-files.js';

export type Answer = { readonly result: unknown } | { readonly error: unknown };

async function answer({ file, input }: Job<unknown>): Promise<Answer> {
  try {
    const job = (await import(pathToFileURL(packageFile(file)).href)) as { default(input: unknown): unknown };
    return { result: await job.default(input) };
  } catch (error) {
    return { error };
  }
}

// A terminal or systemd signals both processes, and the parent may have work to finish.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => undefined);
process.on('message', async (job: Job<unknown>) => process.send?.(await answer(job)));

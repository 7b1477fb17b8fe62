// The program of a JobProcess. It ends when its parent does.
import { pathToFileURL } from 'node:url';

export interface Question {
  readonly filename: string;
  readonly input: unknown;
}

export type Answer = { readonly result: unknown } | { readonly error: unknown };

async function answer({ filename, input }: Question): Promise<Answer> {
  try {
    const job = (await import(pathToFileURL(filename).href)) as { default(input: unknown): unknown };
    return { result: await job.default(input) };
  } catch (error) {
    return { error };
  }
}

// A terminal or systemd signals both processes, and the parent may have work to finish.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => undefined);
process.on('message', async (question: Question) => process.send?.(await answer(question)));

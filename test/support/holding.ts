import { onTestFinished, vi } from 'vitest';
import { JobProcess } from '../../src/lib/job-process.js';

export function gate() {
  let open = () => {};
  return { opened: new Promise<void>((resolve) => (open = resolve)), open };
}

/** Keeps all thinking and drawing waiting until the result is called. */
export function holdJobs() {
  const { opened, open } = gate();
  const { run } = JobProcess.prototype;
  const spy = vi.spyOn(JobProcess.prototype, 'run').mockImplementation(async function (
    this: JobProcess,
    ...args
  ) {
    await opened;
    return run.apply(this, args);
  });
  onTestFinished(() => spy.mockRestore());
  return open;
}

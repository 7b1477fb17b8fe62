import { execFileSync } from 'node:child_process';

/** Worker threads, child processes and the page all run from dist/, so it must be current. */
export default function build() {
  execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
}

// Builds at the first start what `npm ci --ignore-scripts` left out, in a process that takes its memory with it.
import { execFileSync } from 'node:child_process';
import { dirname } from 'node:path';

execFileSync(process.execPath, ['scripts/build.js'], { cwd: dirname(import.meta.dirname), stdio: 'pipe' });

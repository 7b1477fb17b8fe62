import { readdirSync, readFileSync } from 'node:fs';

/** Nothing imports a job's file: `jobsFor` names it. */
const jobs = readdirSync('src', { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .flatMap((file) => [...readFileSync(`src/${file}`, 'utf8').matchAll(/= jobsFor<[^(]+\(\s*'([^']+)'/g)])
  .map(([, job]) => `src/${job}.ts`);

export default {
  // Knip finds the rest in package.json.
  entry: [
    ...jobs,
    'src/cli.ts',
    'deploy/pm2.config.cjs',
    'src/host/database/long-job-runner.ts',
    'src/lib/job-runner.ts',
    'src/playground/page/main.tsx',
    'bench/load/{bare-bot,probe,usage}.ts',
    'scripts/{draw-samples.js,keep-release.ts,take-screenshots.ts}',
  ],
  // The system's own, which some slow tests run.
  ignoreBinaries: ['cc', 'openssl', 'systemd-analyze'],
  // pen.ts puts the paths of its font files together.
  ignoreDependencies: ['@fontsource/fredoka'],
};

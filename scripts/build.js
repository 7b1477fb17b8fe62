// Compiles src/ and commands/ to dist/ file by file, and bundles the playground's page.
// Types are checked separately, by `npm run typecheck`.
import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const PAGE = join('src', 'playground', 'page');

const sources = ['src', 'commands']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
  .filter((file) => file.endsWith('.ts') && !file.startsWith(PAGE));

await build({ entryPoints: sources, outdir: 'dist', outbase: '.', format: 'esm', target: 'node20' });
if (existsSync('dist/src/cli.js')) chmodSync('dist/src/cli.js', 0o755);

if (existsSync(join(PAGE, 'main.tsx')))
  await build({
    entryPoints: ['main.tsx', 'style.css', 'index.html'].map((file) => join(PAGE, file)),
    outdir: 'dist/page',
    bundle: true,
    minify: true,
    format: 'esm',
    loader: { '.html': 'copy' },
  });

// Compiles src/ and commands/ to dist/ file by file, and bundles the playground's page.
// Types are checked separately, by `npm run typecheck`.
// A bot or a test may be running from dist/, so each file is replaced whole, and only if it has changed.
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { build } from 'esbuild';
import './type-messages.js';

const PAGE = join('src', 'playground', 'page');
const began = Date.now();

const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file));
const sources = ['src', 'commands']
  .flatMap(filesIn)
  .filter((file) => /(?<!\.d)\.ts$|\.txt$/.test(file) && !file.startsWith(PAGE));

const common = { format: 'esm', write: false };
const [code, page] = await Promise.all([
  build({
    ...common,
    entryPoints: sources,
    outdir: 'dist',
    outbase: '.',
    target: 'node20',
    loader: { '.txt': 'copy' },
    // Read only under `node --enable-source-maps`, and by debuggers.
    sourcemap: true,
    sourcesContent: false,
    // Or a literal with \p{…} would become a `new RegExp` at each use.
    supported: { 'regexp-unicode-property-escapes': true },
  }),
  build({
    ...common,
    entryPoints: ['main.tsx', 'style.css', 'index.html', 'icon.svg'].map((file) => join(PAGE, file)),
    outdir: 'dist/page',
    bundle: true,
    minify: true,
    // Named here because an installed copy may have no tsconfig.json.
    jsx: 'automatic',
    jsxImportSource: 'preact',
    loader: { '.html': 'copy', '.svg': 'copy' },
  }),
]);
const outputs = [...code.outputFiles, ...page.outputFiles];

for (const { path, text } of outputs) {
  if (existsSync(path) && readFileSync(path, 'utf8') === text) continue;
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  renameSync(draft, path);
}

// A file that is newer than this build belongs to another that is running beside it.
const current = new Set(outputs.map(({ path }) => path));
for (const path of filesIn(resolve('dist'))) {
  const stats = current.has(path) ? undefined : statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile() && stats.mtimeMs < began) rmSync(path, { force: true });
}

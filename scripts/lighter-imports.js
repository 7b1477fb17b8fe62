// Node keeps the source and the scaffolding of every file that it loads. Built code therefore reaches some packages
// in a lighter way than its source says, which saves memory and time at each start.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { build } from 'esbuild';

const FOLDER = resolve('dist', 'packages');
/** Hundreds of files become one each, with these exports. */
const BUNDLED = { zod: 'z', openskill: 'rate, rating' };
/** To `import` these, Node would parse them twice, or load second copies of what discord.js has required. */
const REQUIRED = [
  'discord.js',
  'discord-api-types/v10',
  '@discordjs/builders',
  'undici',
  'commander',
  'piscina',
  'dotenv',
];
const REQUIRE =
  'import Module from "node:module";\nconst requirePackage = Module.createRequire(import.meta.url);\n';

/** Takes a file as esbuild writes it. */
export function withLighterImports(path, text) {
  return text
    .replaceAll(/^import (\{[^}]*\}) from "([^"]+)";$/gm, (line, names, name) => {
      if (REQUIRED.includes(name))
        return `const ${names.replaceAll(' as ', ': ')} = requirePackage("${name}");`;
      if (!Object.hasOwn(BUNDLED, name)) return line;
      return `import ${names} from "${relative(dirname(path), FOLDER).replaceAll(sep, '/')}/${name}.js";`;
    })
    .replace(/^(?=const \{[^}]*\} = requirePackage)/m, REQUIRE);
}

/** The bundles, and the licences of all that is in them. */
export async function buildPackages() {
  const bundles = await Promise.all(
    Object.entries(BUNDLED).map(([name, names]) =>
      build({
        stdin: { contents: `export { ${names} } from "${name}"`, resolveDir: '.' },
        outfile: resolve(FOLDER, `${name}.js`),
        format: 'esm',
        target: 'node20',
        bundle: true,
        minify: true,
        legalComments: 'none',
        metafile: true,
        write: false,
      }),
    ),
  );
  const inputs = bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const roots = new Set(inputs.flatMap((file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const licences = new Set([...roots].sort().map(licenceIn));
  return [
    ...bundles.flatMap(({ outputFiles }) => outputFiles),
    { path: resolve(FOLDER, 'LICENSES.txt'), text: [...licences].join('\n\n') },
  ];
}

function licenceIn(root) {
  const files = readdirSync(root).filter((name) => /^(licen[cs]e|notice)/i.test(name));
  return files.map((name) => readFileSync(resolve(root, name), 'utf8')).join('\n');
}

import { readdirSync } from 'node:fs';
import { packageFile } from '../src/lib/package-files.js';

/** From the package's root, with forward slashes. */
export function sourceFiles(): string[] {
  return ['src', 'commands']
    .flatMap((folder) =>
      readdirSync(packageFile(folder), { recursive: true }).map(
        (file) => `${folder}/${String(file).replaceAll('\\', '/')}`,
      ),
    )
    .filter((file) => /\.tsx?$/.test(file));
}

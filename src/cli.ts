#!/usr/bin/env node
// Even Node 10 must be able to read this file, so it has no static import, no top-level await and no `?.`.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);

function refuse(line: string): never {
  console.error(line);
  process.exit(1);
}

if (major < 20 || (major === 20 && minor < 19))
  refuse(
    `Node ${process.versions.node} is too old. Install Node 24 from https://nodejs.org, then the bot again (npm ci).`,
  );

import('./host/program.js').catch((error: NodeJS.ErrnoException) => {
  if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
  refuse(`Part of the bot is missing. Install it again (npm ci). ${error.message.split('\n')[0]}`);
});

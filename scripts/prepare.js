// What `npm ci` runs. An old Node can read this file, but not the build.
import('./build.js').catch((error) => {
  const { node } = process.versions;
  console.error(
    Number.parseInt(node) < 20 ? `Node ${node} is too old. Install Node 24 from https://nodejs.org.` : error,
  );
  process.exit(1);
});

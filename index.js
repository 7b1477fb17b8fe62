// For `npm start`, `node .` and hosting panels. Like src/cli.ts, it must be readable by Node 10.
const start = () => import('./dist/src/cli.js');

start()
  .catch(() => import('./scripts/late-build.js').then(start))
  .catch(() => {
    console.error(
      `The bot is not installed yet. Run npm ci in its folder, with Node 20.19 or later (this is ${process.versions.node}).`,
    );
    process.exit(1);
  });

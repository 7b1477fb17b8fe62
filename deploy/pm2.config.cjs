// In the folder that has .env: pm2 start deploy/pm2.config.cjs
const { scripts } = require('../package.json');

module.exports = {
  apps: [
    {
      name: 'snarkas-bot',
      script: require.resolve('../index.js'),
      args: 'start --service',
      node_args: scripts.start.match(/--\S+/g),
      // Discord resets a token that connects 1,000 times in a day. This pace stays under that.
      restart_delay: 90_000,
      stop_exit_codes: [0],
      kill_timeout: 10_000,
    },
  ],
};

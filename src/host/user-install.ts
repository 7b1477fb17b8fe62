// What `setup` and `doctor` tell the host of the portal's switch for members' own installs.

const SWITCH = 'Installation, User Install at https://discord.com/developers/applications';

// Discord documents Public Bot for servers alone.
const MEANING =
  "anybody who has its link can play on this computer, which keeps their games. Don't count on Public Bot to keep them out.";

export const USER_INSTALL_ON = [
  `User Install is on, so ${MEANING}`,
  `To turn it off, clear ${SWITCH}, save, and restart the bot.`,
];

export const USER_INSTALL_OFF = [
  'User Install is off, so people play only in servers that add the bot.',
  `For direct messages, group chats and other servers too, tick ${SWITCH}, save, and restart the bot.`,
  `Then ${MEANING}`,
];

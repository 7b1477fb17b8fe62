// `snarkas-bot setup`: from no token to an invite link, and a bot that starts with the computer.
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { cancel, confirm, intro, isCancel, log, outro, password } from '@clack/prompts';
import type { APIApplication } from 'discord.js';
import { installUrlOf } from '../../discord/setup/installs.js';
import { inviteUrl } from '../../discord/setup/invite.js';
import { portalFaults } from '../../discord/setup/portal.js';
import { HostError, TokenRefused } from '../../lib/host-error.js';
import { HEAP_OPTIONS, packageFile } from '../../lib/package-files.js';
import { connect } from '../../store/database/sqlite.js';
import { settingsIn, type Config } from '../config/config.js';
import { askForApplication } from '../doctor.js';
import { printable, redact } from '../redact.js';
import { USER_INSTALL_OFF, USER_INSTALL_ON } from '../user-install.js';
import { replaceFile, saveSettings } from './files.js';
import { readPasted } from './pasted-token.js';
import { SERVICES } from './services.js';

const WHERE = `The bot needs a token from Discord:
1. Open https://discord.com/developers/applications
2. Press New Application and name it, or open the one you have.
3. Open Bot, press Reset Token, and copy the token.
   Leave the privileged intents off.`;

/** Without its application, Discord could not be asked about it. */
interface Token {
  readonly token: string;
  readonly application?: APIApplication;
}

class Cancelled extends Error {}

/** Returns whether it got to the end. Throws HostError. */
export async function setup(config: Config): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stdout.isTTY)
    throw new HostError(
      'setup asks questions, so it needs a terminal. Without one, put DISCORD_TOKEN= and the token in .env, and start the bot.',
    );
  // Better said now than by a service that fails unseen.
  connect(':memory:').close();
  const envFile = join(config.directory, '.env');
  let saved = false;

  intro('Snarkas bot setup');
  try {
    const { token, application } = (await keptToken(config)) ?? (await newToken(config));
    saveSettings(envFile, { DISCORD_TOKEN: token });
    saved = true;
    log.success(`The token is in ${printable(envFile)}. Show that file to nobody.`);
    if (new Map(settingsIn(process.env, '')).has('DISCORD_TOKEN'))
      log.warn('DISCORD_TOKEN is also set in the environment, which wins over that file. Unset it there.');
    else if (config.token && config.token !== token) log.warn('If the bot is running, restart it.');

    if (application) {
      for (const fault of portalFaults(application)) log.warn(fault);
      toCopy('Add the bot to your server (you need Manage Server there):', inviteUrl(application.id));
      const installUrl = installUrlOf(application);
      if (installUrl) toCopy('Or add it to your own account, to play in any chat or server:', installUrl);
      log.info((installUrl ? USER_INSTALL_ON : USER_INSTALL_OFF).join('\n'));
    }
    if (!(await offerService(config, envFile)))
      toCopy('Start the bot, and leave its window open:', startCommand(config));
    outro(
      application
        ? 'The bot plays while this computer is on and awake.'
        : 'The bot prints its invite link once it has reached Discord.',
    );
    return true;
  } catch (error) {
    if (!(error instanceof Cancelled)) throw error;
    cancel(
      saved ? `The token is saved. Start the bot with ${startCommand(config)}.` : 'Nothing was changed.',
    );
    return false;
  }
}

async function keptToken(config: Config): Promise<Token | undefined> {
  const found = config.token === undefined ? undefined : await checked(config, config.token);
  return found?.application && !(await agrees('Keep that token?')) ? undefined : found;
}

async function newToken(config: Config): Promise<Token> {
  log.step(WHERE);
  for (;;) {
    const pasted = await answerTo(
      password({ message: 'Paste the token, and press Enter. It stays hidden.' }),
    );
    const { token, fault, leftOut } = readPasted(pasted);
    if (fault) {
      log.error(fault);
      continue;
    }
    if (leftOut) log.info(`Left out ${leftOut}, which a token doesn't have.`);
    const found = await checked(config, token);
    if (found) return found;
  }
}

/** Undefined if Discord refuses it. */
async function checked(config: Config, token: string): Promise<Token | undefined> {
  for (;;) {
    log.message('Asking Discord…');
    try {
      const application = await askForApplication(config, token);
      log.success(`Discord knows the token as that of "${printable(application.name)}".`);
      return { token, application };
    } catch (error) {
      if (error instanceof TokenRefused)
        return void log.error(
          'Discord refused the token. Part of it may be missing, or it has been reset since. Reset it, and copy the new one.',
        );
      log.error(printable(redact((error as HostError).message, token)));
      if (!(await agrees('Try again? If not, the token is saved unchecked.'))) return { token };
    }
  }
}

/** Returns whether it wrote one. */
async function offerService({ directory }: Config, envFile: string): Promise<boolean> {
  const serviceFor = SERVICES[process.platform];
  if (!serviceFor || !(await agrees('Keep the bot running, and start it with this computer?'))) return false;
  const { files, shell, turnOn, turnOff, warning, ...service } = serviceFor({
    command: [process.execPath, ...HEAP_OPTIONS, packageFile('dist/src/cli.js'), 'start', '--service'],
    directory,
    user: userInfo().username,
  });
  // A service doesn't get this terminal's environment, and would for instance open another database.
  const inherited = settingsIn(process.env, '').filter(([name]) => name !== 'DISCORD_TOKEN');
  saveSettings(envFile, Object.fromEntries(inherited.map(([name, { text }]) => [name, text])));
  if (inherited.length > 0)
    log.info(`Copied from the environment to .env: ${inherited.map(([name]) => name).join(', ')}.`);

  for (const [name, content] of Object.entries(files)) replaceFile(join(directory, name), content, 0o644);
  log.success(
    [
      `Wrote ${Object.keys(files).join(' and ')}.`,
      'If you move this folder or change Node, turn it off and run setup again.',
      `The bot's log: ${service.log}`,
      `To turn it off: ${turnOff}`,
    ].join('\n'),
  );
  if (warning) log.warn(warning);
  toCopy(`Turn it on with this command, in ${shell}:`, turnOn);
  return true;
}

function startCommand({ directory }: Config): string {
  return directory === packageFile('.') ? 'npm start' : 'snarkas-bot';
}

/** On a line of its own, with no border to copy along with it. */
function toCopy(what: string, line: string): void {
  log.step(what);
  console.log(`\n${line}\n`);
}

function agrees(message: string): Promise<boolean> {
  return answerTo(confirm({ message }));
}

async function answerTo<Answer>(prompt: Promise<Answer>): Promise<Exclude<Answer, symbol>> {
  const answer = await prompt;
  if (isCancel(answer)) throw new Cancelled();
  return answer as Exclude<Answer, symbol>;
}

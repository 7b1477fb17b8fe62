// The files that have a system start one install at boot, and again after a failure.
import { posix, win32 } from 'node:path';

export interface Install {
  /** Node, its options, the program and its arguments. */
  readonly command: readonly [string, ...string[]];
  /** Holds `.env` and `data/`, and gets the service's files. */
  readonly directory: string;
  readonly user: string;
}

export interface Service {
  /** Where its commands are typed. */
  readonly shell: string;
  readonly files: Record<string, string | Buffer>;
  readonly turnOn: string;
  readonly turnOff: string;
  readonly log: string;
  readonly warning?: string;
}

const NAME = 'snarkas-bot';
const ABOUT = 'Snarkas and Snap for Discord';
const LOG = 'bot.log';
/** Discord resets a token that connects 1,000 times in a day. This pace stays under that. */
const RESTART_SECONDS = 90;

const forShell = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
const forXml = (text: string): string => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
/** A server that is used as root may have no sudo. */
const asRoot = (user: string, ...commands: string[]): string =>
  commands.map((it) => (user === 'root' ? it : `sudo ${it}`)).join(' && ');

function systemd({ command: [node, ...args], directory, user }: Install): Service {
  const file = `${NAME}.service`;
  const literal = (text: string): string => text.replaceAll('%', '%%');
  // Variables are filled into the arguments, but not into the program's path.
  const words = [node, ...args.map((it) => it.replaceAll('$', '$$$$'))];
  const unit = `[Unit]
Description=${ABOUT}
Wants=network-online.target
After=network-online.target

[Service]
ExecStart=${words.map((it) => JSON.stringify(literal(it))).join(' ')}
WorkingDirectory=${literal(posix.join(directory, '/'))}
User=${user}
SyslogIdentifier=${NAME}
Restart=on-failure
RestartSec=${RESTART_SECONDS}
# The bot ends its own jobs.
KillMode=mixed
TimeoutStopSec=10
NoNewPrivileges=true

[Install]
WantedBy=multi-user.target
`;
  return {
    shell: 'a terminal',
    files: { [file]: unit },
    turnOn: asRoot(
      user,
      `cp ${forShell(posix.join(directory, file))} /etc/systemd/system/`,
      `systemctl enable --now ${NAME}`,
    ),
    turnOff: asRoot(user, `systemctl disable --now ${NAME}`),
    log: asRoot(user, `journalctl -u ${NAME}`),
  };
}

function launchd({ command, directory, user }: Install): Service {
  const file = `${NAME}.plist`;
  const installed = `/Library/LaunchDaemons/${file}`;
  const log = posix.join(directory, LOG);
  const string = (text: string): string => `<string>${forXml(text)}</string>`;
  const plist = `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>Label</key>${string(NAME)}
  <key>ProgramArguments</key>
  <array>
    ${command.map(string).join('\n    ')}
  </array>
  <key>WorkingDirectory</key>${string(directory)}
  <key>UserName</key>${string(user)}
  <key>StandardOutPath</key>${string(log)}
  <key>StandardErrorPath</key>${string(log)}
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>ThrottleInterval</key><integer>${RESTART_SECONDS}</integer>
  <key>ProcessType</key>${string('Interactive')}
</dict>
</plist>
`;
  const [, guarded] = /^\/Users\/[^/]+\/(Desktop|Documents|Downloads)(\/|$)/.exec(directory) ?? [];
  return {
    shell: 'Terminal',
    files: { [file]: plist },
    turnOn: asRoot(
      user,
      `cp ${forShell(posix.join(directory, file))} ${installed}`,
      `launchctl bootstrap system ${installed}`,
    ),
    turnOff: asRoot(user, `launchctl bootout system/${NAME}`, `rm ${installed}`),
    log,
    warning:
      guarded &&
      `macOS keeps services out of ${guarded}. First move this folder to your home folder, and run setup there.`,
  };
}

/** The task runs a script, since Task Scheduler keeps no log and takes no notice of an exit code. */
function windowsTask({ command, directory, user }: Install): Service {
  const [file, scriptFile] = [`${NAME}.xml`, `${NAME}.cmd`];
  const script = `@echo off
rem The paths below are in UTF-8.
chcp 65001 >nul
:start
${command.map((it) => `"${it.replaceAll('%', '%%')}"`).join(' ')} >>${LOG} 2>&1
if %errorlevel% equ 0 exit /b
rem This waits, as timeout would if there were a keyboard.
ping -n ${RESTART_SECONDS + 1} 127.0.0.1 >nul
goto start
`;
  const task = `\ufeff<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>${ABOUT}</Description></RegistrationInfo>
  <Triggers><BootTrigger/></Triggers>
  <Principals>
    <Principal id="Host"><UserId>${forXml(user)}</UserId><LogonType>S4U</LogonType></Principal>
  </Principals>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <Priority>5</Priority>
  </Settings>
  <Actions Context="Host">
    <Exec>
      <Command>cmd.exe</Command>
      <Arguments>/d /c .\\${scriptFile}</Arguments>
      <WorkingDirectory>${forXml(directory)}</WorkingDirectory>
    </Exec>
  </Actions>
</Task>
`;
  // PowerShell takes curly quotes for straight ones.
  const path = `'${win32.join(directory, file).replace(/['‘’]/g, '$&$&')}'`;
  return {
    shell: 'PowerShell, run as administrator',
    files: { [file]: Buffer.from(task, 'utf16le'), [scriptFile]: script.replaceAll('\n', '\r\n') },
    turnOn: `schtasks /Create /F /TN ${NAME} /XML ${path}; schtasks /Run /TN ${NAME}`,
    turnOff: `schtasks /End /TN ${NAME}; schtasks /Delete /F /TN ${NAME}`,
    log: win32.join(directory, LOG),
  };
}

export const SERVICES: Partial<Record<NodeJS.Platform, (install: Install) => Service>> = {
  linux: systemd,
  darwin: launchd,
  win32: windowsTask,
};

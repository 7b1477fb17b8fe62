import { spawn, type ChildProcess } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { isSetting } from '../../src/host/config/variables.js';
import { packageFile } from '../../src/lib/package-files.js';

export interface ChildOptions {
  /** Where `.env` is read and `data/` is written. Never the checkout, whose `.env` may hold a real token. */
  cwd: string;
  /** Settings. Those of the surrounding shell are not passed on. */
  env?: Record<string, string>;
  args?: readonly string[];
  /** What runs `args`, in place of this Node and the built command. */
  command?: readonly [string, ...string[]];
  /** Options for Node itself, such as `--expose-gc`. */
  nodeArgs?: readonly string[];
  /** Runs it on a pseudo-terminal, through util-linux's `script`. All its output is then `stdout`. */
  terminal?: boolean;
}

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
}

/** It hangs up on everybody, so a token with no API root of its own can never reach the real Discord. */
const deadEnd = createServer((socket) => socket.destroy()).unref();
await once(deadEnd.listen(0, '127.0.0.1'), 'listening');
const NO_DISCORD = `http://127.0.0.1:${(deadEnd.address() as AddressInfo).port}/api`;
const READY = /Invite it with (https:\S+)|The playground is at (http:\S+)/;
const PATIENCE = 45_000;

function onTerminal(words: readonly string[]): string[] {
  const line = words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ');
  return ['script', '--quiet', '--return', '--command', `stty cols 200 rows 50; exec ${line}`, '/dev/null'];
}

/** The built `snarkas-bot` command, as a process of its own. */
export class ChildBot {
  stdout = '';
  stderr = '';
  readonly process: ChildProcess;
  /** Resolves when the process has ended and its output is complete. */
  readonly exited: Promise<Exit>;
  private readonly changes = new EventEmitter();
  private ended = false;

  /** Starts the bot or the playground and waits until it is ready. Rejects, with its output, if it exits. */
  static async start(options: ChildOptions): Promise<ChildBot> {
    const child = new ChildBot(options);
    try {
      await child.waitFor(READY);
    } catch (error) {
      await child.stop('SIGKILL');
      throw error;
    }
    return child;
  }

  /** Runs a command that ends by itself. */
  static run(options: ChildOptions): Promise<Exit> {
    return new ChildBot(options).exited;
  }

  constructor({ cwd, env, args = [], nodeArgs = [], command, terminal }: ChildOptions) {
    const words = [...(command ?? [process.execPath, ...nodeArgs, packageFile('dist/src/cli.js')]), ...args];
    const [file = '', ...rest] = terminal ? onTerminal(words) : words;
    const inherited = Object.entries(process.env).filter(([name]) => !isSetting(name.toUpperCase()));
    this.process = spawn(file, rest, {
      cwd,
      env: { ...Object.fromEntries(inherited), DISCORD_API_URL: NO_DISCORD, PLAYGROUND_PORT: '0', ...env },
      stdio: [terminal ? 'pipe' : 'ignore', 'pipe', 'pipe'],
    });
    for (const name of ['stdout', 'stderr'] as const)
      this.process[name]?.setEncoding('utf8').on('data', (text: string) => {
        this[name] += text;
        this.changes.emit('change');
      });
    this.process.on('error', (error) => (this.stderr += error.message));
    const abandon = (): void => void this.process.kill('SIGKILL');
    process.setMaxListeners(process.getMaxListeners() + 1).once('exit', abandon);
    this.exited = new Promise((resolve) =>
      this.process.once('close', (code, signal) => {
        process.off('exit', abandon).setMaxListeners(process.getMaxListeners() - 1);
        this.ended = true;
        this.changes.emit('change');
        resolve({ code, signal, stdout: this.stdout, stderr: this.stderr });
      }),
    );
  }

  get output(): string {
    return this.stdout + this.stderr;
  }

  /** The playground's address or the invite link, whichever was printed. */
  get url(): string {
    const [, invite, playground] = READY.exec(this.stdout) ?? [];
    return invite ?? playground ?? '';
  }

  /** Where `/healthz` and `/metrics` are, if `METRICS_PORT` is set. With 0 it is any free port. */
  get metricsUrl(): string {
    return /(http:\S+)\/metrics /.exec(this.stdout)?.[1] ?? '';
  }

  /** Waits until the output, old or new, matches. */
  async waitFor(pattern: RegExp): Promise<RegExpExecArray> {
    const signal = AbortSignal.timeout(PATIENCE);
    for (;;) {
      const match = pattern.exec(this.output);
      if (match) return match;
      if (this.ended || signal.aborted) throw new Error(`The bot never printed ${pattern}:\n${this.output}`);
      await once(this.changes, 'change', { signal }).catch(() => {});
    }
  }

  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<Exit> {
    this.process.kill(signal);
    return this.exited;
  }
}

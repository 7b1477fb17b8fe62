import type { JSX } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { MAX_CHAT_LENGTH, type ShownChannel } from '../protocol.js';
import { moved, OptionList } from './option-list.js';
import { InstallButton } from './places.js';
import { suggest } from './suggestions.js';
import { useViewer } from './viewer.js';

/** The chat box, with the slash-command picker above it. */
export function Composer({ channel }: { channel: ShownChannel }): JSX.Element {
  const { session } = useViewer();
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [line, setLine] = useState('');
  const [active, setActive] = useState(-1);
  const [picking, setPicking] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);
  const { title, options, complete, asksBot } = suggest(line, session.directory, session.suggested);
  const open = picking && title !== '';
  const label = `Message ${session.titleOf(channel)}`;

  useEffect(() => {
    if (asksBot) session.autocomplete(channel.id, line);
  }, [asksBot, session, channel.id, line]);

  function write(text: string): void {
    setLine(text);
    setActive(-1);
    setPicking(true);
    setProblem(null);
    input.current?.focus();
  }

  async function send(): Promise<void> {
    const text = line.trim();
    if (!text) return;
    write('');
    const channelId = channel.id;
    const refused = await session.act(
      text.startsWith('/') ? { kind: 'command', channelId, line: text } : { kind: 'chat', channelId, text },
    );
    if (!refused) return;
    setProblem(refused);
    setPicking(false);
    setLine((newer) => newer || line);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const next = open ? moved(active, options.length, event.key) : null;
    const picks = event.key === 'Tab' || (event.key === 'Enter' && (active >= 0 || !complete));
    const option = open && picks && !event.shiftKey ? options[Math.max(active, 0)] : undefined;
    if (next !== null) setActive(next);
    else if (option) write(option.value);
    else if (event.key === 'Enter') void send();
    else if (event.key === 'Escape') setPicking(false);
    else return;
    event.preventDefault();
  }

  return (
    <div class="composer">
      {problem && (
        <p class="picker failed" role="alert">
          {problem}
        </p>
      )}
      {open && !session.hasCommands && (
        <div class="picker" onMouseDown={(event) => event.preventDefault()}>
          <h3>{session.me.name} has only buttons here</h3>
          <InstallButton />
        </div>
      )}
      {open && session.hasCommands && (
        <div class="picker" onMouseDown={(event) => event.preventDefault()}>
          <h3>{title === 'Commands' && options.length === 0 ? 'No command matches' : title}</h3>
          <OptionList
            id={id}
            label={title}
            options={options}
            active={active}
            onPick={({ value }) => write(value)}
          />
        </div>
      )}
      <button aria-label="Commands" title="Commands" onClick={() => write(line || '/')}>
        <kbd>/</kbd>
      </button>
      <input
        ref={input}
        aria-label={label}
        placeholder={label}
        aria-autocomplete="list"
        aria-controls={id}
        aria-activedescendant={open && active >= 0 ? `${id}-${active}` : undefined}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        enterkeyhint="send"
        maxLength={MAX_CHAT_LENGTH}
        value={line}
        onInput={({ currentTarget }) => write(currentTarget.value)}
        onKeyDown={onKeyDown}
        onFocus={() => setPicking(problem === null)}
        onBlur={() => setPicking(false)}
      />
      <button aria-label="Send" title="Send" disabled={!line.trim()} onClick={() => void send()}>
        ➤
      </button>
    </div>
  );
}

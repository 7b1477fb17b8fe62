import { render } from 'preact';
import type { Persona } from '../protocol.js';
import { App } from './app.js';
import { Session } from './session.js';

const personas = (await (await fetch('/personas')).json()) as Persona[];
render(<App sessions={personas.map((persona) => new Session(persona))} />, document.body);

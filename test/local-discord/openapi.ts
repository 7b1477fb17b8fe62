import { existsSync, readFileSync } from 'node:fs';
import addFormats from 'ajv-formats';
import { Ajv2020, type ValidateFunction } from 'ajv/dist/2020.js';
import type { ApiRequest } from '../../src/local-discord/rest/rest-server.js';

const FILE = process.env.DISCORD_OPENAPI ?? '';

interface Operation {
  parameters?: { name: string; in: string }[];
  requestBody?: { required?: boolean; content: Record<string, unknown> };
}

type Checked = Pick<ApiRequest, 'method' | 'route' | 'query' | 'body' | 'files'>;

/** For `describe.skipIf`. */
export function lacksOpenApi(): boolean {
  if (existsSync(FILE)) return false;
  process.stderr.write(
    "Requests are not checked against Discord's OpenAPI description. Set DISCORD_OPENAPI to its openapi.json.\n",
  );
  return true;
}

/** Discord's own description of its API. */
export class OpenApi {
  private readonly ajv = new Ajv2020({
    strict: false,
    inlineRefs: false,
    validateSchema: false,
    code: { optimize: false },
    formats: { snowflake: true, nonce: true },
  });
  private readonly paths: Record<string, Record<string, Operation | undefined> | undefined>;

  constructor() {
    const description = JSON.parse(readFileSync(FILE, 'utf8'));
    // Discord ignores a field that it doesn't know, but from the bot that would be a misspelling.
    for (const schema of Object.values<Record<string, unknown>>(description.components.schemas))
      if (schema.properties) schema.additionalProperties ??= false;
    // The description says integer. Discord's documentation says string, and discord.js sends one.
    description.components.schemas.ApplicationCommandUpdateRequest.properties.default_member_permissions = {
      type: ['string', 'null'],
      pattern: '^\\d+$',
    };
    addFormats(this.ajv).addSchema(description, 'discord');
    this.paths = description.paths;
  }

  /** What is wrong with a request, or null. */
  faultIn({ method, route, query, body, files }: Checked): string | null {
    const verb = method.toLowerCase();
    const operation = this.paths[route]?.[verb];
    if (!operation) return `There is no ${method} ${route}`;
    const known = (operation.parameters ?? []).filter((it) => it.in === 'query').map(({ name }) => name);
    const unknown = [...query.keys()].find((name) => !known.includes(name));
    if (unknown) return `${method} ${route} has no parameter ${unknown}`;

    const { requestBody } = operation;
    if (body === undefined) return requestBody?.required ? `${method} ${route} needs a body` : null;
    const type = files.length > 0 ? 'multipart/form-data' : 'application/json';
    if (!requestBody?.content[type]) return `${method} ${route} takes no ${type}`;
    // A multipart request's `payload_json` is the JSON body.
    const validate = this.schemaAt(
      'paths',
      route,
      verb,
      'requestBody',
      'content',
      'application/json',
      'schema',
    );
    if (validate(body)) return null;
    const [deepest] = validate.errors!.toSorted((a, b) => b.instancePath.length - a.instancePath.length);
    return `${method} ${route}: ${deepest!.instancePath} ${deepest!.message} in ${JSON.stringify(body)}`;
  }

  private schemaAt(...path: string[]): ValidateFunction {
    const pointer = path.map((key) => encodeURIComponent(key.replaceAll('/', '~1'))).join('/');
    return this.ajv.getSchema(`discord#/${pointer}`)!;
  }
}

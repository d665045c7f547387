import { browserPlatform, type Platform } from '../platform/platform.ts';
import { language, setLanguage } from '../react/language.ts';
import { furnish } from './furnish.ts';
import type { Command, HeadStart, HostPage, Shell } from './lease.ts';
import { SharedClient } from './shared-client.ts';
import { tenanciesOf, Tenancy, type Registry } from './tenancy.ts';
import { wiring } from './wiring.ts';

/** The page registry: one client for each server, and the only state that outlives the elements. */
const clients = new Map<string, SharedClient>();
let platform: Platform | undefined;
let headStart: HeadStart | undefined;

const registry: Registry = {
  tenancies: new Set(),
  hasClient: (server) => clients.has(server),
  clientFor(server) {
    platform ??= {
      ...(wiring.platform?.() ?? browserPlatform((...request) => headStart?.replyTo?.(...request))),
      locale: () => language().tag,
    };
    const client =
      clients.get(server) ??
      new (wiring.Client ?? SharedClient)(server, platform, () => clients.delete(server));
    clients.set(server, client);
    return client;
  },
};

export function createTenancy(shell: Shell): Tenancy {
  const { speech } = shell.page;
  headStart = Object.assign(shell.page.headStart, { isTooLate: true });
  speech.listeners.add(setLanguage);
  if (speech.language) setLanguage(speech.language);
  const tenant = furnish(shell);
  return new Tenancy(wiring.tenant?.(tenant) ?? tenant, registry);
}

export async function command(name: Command, page: HostPage, options?: unknown): Promise<void> {
  const tenancies = (): Promise<Tenancy[]> => tenanciesOf(page);
  if (name === 'startCall') return (await import('./start-call.ts')).startCall(options, tenancies);
  const { startChat, closeAllChats } = await import('./start-chat.ts');
  return name === 'startChat' ? startChat(options, tenancies) : closeAllChats(tenancies);
}

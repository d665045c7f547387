import { startDemoBot } from '../demo/bot/host.ts';
import type { Accounts } from './services/accounts.ts';

const BOT_GUID = '6f1c2a9e-3b7d-4c58-9e21-0a4d5b6c7e8f';
const PERSON = { name: 'mira', displayName: 'Mira Holt', password: 'fern-and-moss' };

export interface Demo {
  describe(url: string): string;
  stop(): Promise<void>;
}

/** Starts the demo's bot, and registers it and the demo's person as an operator would. */
export async function startDemo(accounts: Accounts): Promise<Demo> {
  const { name, ...person } = PERSON;
  await accounts.putUser(name, { ...person, openToGuests: true });
  const bot = await startDemoBot();
  await accounts.putBot(BOT_GUID, { displayName: 'Sprout', endpoint: bot.endpoint });
  return {
    stop: () => bot.stop(),
    describe: (url) => `
  Demo site   ${url}/
  Inbox       ${url}/inbox   (name: ${name}, password: ${person.password})

  On any localhost page:
    <script type="module" src="${url}/swc.js"></script>
    <swc-chat launcher bot-id="${BOT_GUID}"></swc-chat>
`,
  };
}

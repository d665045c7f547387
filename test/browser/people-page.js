import { chatPage, expect, test as base } from './fixtures.js';

export { expect };

const LAYOUT = `<style>body{display:grid;grid-template:100vh/380px 1fr;margin:0}</style>
  <script>addEventListener('swc-notification', (event) => event.preventDefault())</script>`;

export const test = base.extend({
  flags: [['--allow-origin', '*', '--rate-limit', 'off'], { option: true }],

  /** `messenger(user)` opens the recents beside a chat, in a browser of its own. With no user, as a guest. */
  async messenger({ site, person }, provide) {
    await provide(async (user, options) => {
      const token = user ? `token="${user.token}"` : '';
      const url = site(`${LAYOUT}<swc-recents ${token}></swc-recents><swc-chat></swc-chat>`);
      const chat = await (await person(options)).open(url);
      const { page } = chat;
      const recents = chatPage(page, page.locator('swc-recents'));
      const rows = recents.part('conversation');
      await chat.online();
      return {
        page,
        chat,
        recents,
        rows,
        names: rows.locator('.name'),
        row: (name) => rows.filter({ has: page.locator('.name', { hasText: name }) }),
        button: (name, within = page) => within.getByRole('button', { name, exact: true }),
        sheet: (name) => page.getByRole('dialog', { name, exact: true }),
        dialog: page.getByRole('alertdialog'),
        async press(...keys) {
          for (const key of keys) await page.keyboard.press(key);
        },
      };
    });
  },
});

export const addUsers = (server, ...names) => Promise.all(names.map((name) => server.addUser(name)));

import { befriend } from '../support/api.js';
import { test as base, expect } from './fixtures.js';

export { expect };

const messagePath = (peer, id) => `/v1/users/ME/conversations/${peer}/messages/${id}`;

export async function setProperty(user, peer, id, name, value, method = 'PUT') {
  const reply = await user.request(method, `${messagePath(peer, id)}/properties?name=${name}`, {
    [name]: value,
  });
  expect(reply.status).toBeLessThan(300);
}

export const react = (user, peer, id, key, method) =>
  setProperty(user, peer, id, 'emotions', { key, value: Date.now() }, method);

function withMessages(chat) {
  const { page, root } = chat;
  const message = (text) => chat.part('message').filter({ hasText: text });
  return {
    ...chat,
    message,
    field: chat.part('composer'),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    /** Resolves to the names in the message's menu, which it leaves open. */
    async openMenu(row) {
      await row.hover({ position: { x: 5, y: 5 } });
      await row.getByRole('button', { name: 'More actions' }).click();
      await expect(root.getByRole('menu')).toBeVisible();
      return root.getByRole('menuitem').allTextContents();
    },
    async choose(row, name) {
      await this.openMenu(row);
      await root
        .getByRole('menu')
        .getByRole(/Like|Heart/.test(name) ? 'menuitemcheckbox' : 'menuitem', { name })
        .click();
    },
  };
}

export const test = base.extend({
  flags: [['--demo', '--rate-limit', 'off'], { option: true }],

  /** Ann and Otto are contacts. `open` shows one of them a chat with a person, or with a group by its id. */
  async friends({ server, site, person }, provide) {
    const [ann, otto] = await Promise.all([server.addUser('Ann Lee'), server.addUser('Otto Vane')]);
    await befriend(ann, otto);
    async function open(me, peer, attributes = '', options) {
      const target = typeof peer === 'string' ? `thread-id="${peer}"` : `contact-id="${peer.name}"`;
      const url = site(`<swc-chat token="${me.token}" ${target} ${attributes}></swc-chat>`);
      return withMessages(await (await person(options)).open(url));
    }
    await provide({ ann, otto, open, withMessages });
  },
});

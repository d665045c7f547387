import { test as base, expect } from './fixtures.js';

export { expect };

/** Watches the real audio graph and notification class, and lets a test say that the user is in another window. */
function observe() {
  Object.assign(window, { notes: 0, told: [], system: [] });
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) {
    window.notes++;
    start.call(this, when);
  };
  window.Notification = class extends Notification {
    constructor(title, options) {
      super(title, options);
      if (title) window.system.push(this);
    }
    close() {
      this.isClosed = true;
      super.close();
    }
  };
  document.addEventListener('swc-notification', (event) => window.told.push(event.detail));
  window.setAway = (isAway) => {
    document.hasFocus = () => !isAway;
    dispatchEvent(new Event(isAway ? 'blur' : 'focus'));
  };
}

const NOTES_IN_A_CHIME = 2;

function notifiedPage(chat) {
  const { page } = chat;
  const toasts = page.locator('[part~=toast]');
  return {
    ...chat,
    toasts,
    toastTexts: toasts.locator('[part=toast-text]'),
    press: (name, toast = toasts) => toast.getByRole('button', { name }).click(),
    row: (name) => page.locator('[part~=conversation]', { hasText: name }),
    told: () => page.evaluate(() => window.told),
    /** A message that leads to nothing leaves only this mark. */
    decidedOn: (messageId) =>
      page.waitForFunction((id) => Object.values(sessionStorage).includes(String(id)), messageId),
    sounds: async () => (await page.evaluate(() => window.notes)) / NOTES_IN_A_CHIME,
    system: () =>
      page.evaluate(() =>
        window.system.map(({ title, body, isClosed = false }) => ({ title, body, isClosed })),
      ),
    setAway: (isAway) => page.evaluate((value) => window.setAway(value), isAway),
  };
}

export const test = base.extend({
  /** Ann, whom anyone may write to, and her browser. `open` gives a tab that she has clicked in. */
  async desk({ server, site, person }, provide) {
    const [ann, otto, pia] = await Promise.all(
      ['Ann Lee', 'Otto Vane', 'Pia Roos'].map((name) => server.addUser(name, { openToGuests: true })),
    );
    const { context, open } = await person();
    await context.addInitScript(observe);
    const inbox = `<div style="display:grid;grid-template:640px / 360px 1fr">
      <swc-recents token="${ann.token}"></swc-recents><swc-chat></swc-chat></div>`;
    await provide({
      ann,
      otto,
      pia,
      context,
      async open(body = inbox) {
        const tab = notifiedPage(await open(site(`<input aria-label="Order number">${body}`)));
        await tab.page.getByLabel('Order number').click();
        if (body.includes('launcher')) await tab.root.evaluate((chat) => chat.signIn());
        await tab.online();
        return tab;
      },
    });
  },
});

import { chatUser } from '../support/api.js';
import { expect, test } from './fixtures.js';

const PASSWORD = 'fern-and-moss';
const MAX_KEYS = 60;

/** Moves the focus as a person would: by Tab, and by arrow inside a menu. */
async function reach(control) {
  await expect(control).toBeVisible();
  const nextKey = (element) => {
    const focused = element.getRootNode().activeElement;
    if (focused === element) return undefined;
    if (element.closest('[role=menu]')) return 'ArrowDown';
    const isBehind = focused && focused.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_PRECEDING;
    return isBehind ? 'Shift+Tab' : 'Tab';
  };
  for (let count = 0, key; count < MAX_KEYS && (key = await control.evaluate(nextKey)); count++)
    await control.page().keyboard.press(key);
  await expect(control).toBeFocused();
}

const HANDS = {
  mouse: { reach: (control) => control.click(), use: (control) => control.click() },
  keyboard: { reach, use: (control) => reach(control).then(() => control.page().keyboard.press('Enter')) },
};

/** A page that is worked by one pair of hands alone. */
function worked(view, hands) {
  const { page } = view;
  const top = page.locator('body');
  const press = (role, name, within = top) => hands.use(within.getByRole(role, { name }).last());
  async function type(field, text) {
    await hands.reach(field);
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.insertText(text);
  }
  return {
    ...view,
    press,
    type,
    lines: view.part('system-message'),
    rows: page.locator('[part~=conversation]'),
    member: (name) => view.part('member').filter({ hasText: name }),
    confirm: (verb) => press('button', verb, page.getByRole('alertdialog')),
    back: () => press('button', /^Back$/),
    async say(text) {
      await type(view.part('composer'), text);
      await page.keyboard.press('Enter');
    },
    async pick(name) {
      const picker = page.locator('[part=people-picker]');
      const row = picker.getByRole('checkbox', { name });
      await type(picker.getByRole('searchbox'), name);
      await hands.use(row);
      await expect(picker.locator('[part=chip]').last()).toContainText(name);
    },
  };
}

for (const [way, hands] of Object.entries(HANDS)) {
  test(`three people run a group from the demo’s inbox by ${way}, and a guest joins by link`, async ({
    server,
    person,
  }) => {
    // Four browsers share the machine.
    test.slow();
    async function signIn(name) {
      const browser = await person({
        permissions: ['clipboard-read', 'clipboard-write'],
        reducedMotion: 'reduce',
      });
      const inbox = worked(await browser.open(`${server.url}/inbox?name=${name}`), hands);
      await inbox.type(inbox.page.getByLabel('Password'), PASSWORD);
      await inbox.press('button', 'Sign in');
      return inbox;
    }
    const [mira, otto, pia] = await Promise.all(['mira', 'otto', 'pia'].map(signIn));

    await test.step('Mira starts it with Otto, who adds Pia and renames it', async () => {
      await mira.press('button', 'New chat');
      await mira.press('button', 'New group');
      await mira.type(mira.page.getByLabel('Group name'), '  Plant club ');
      await mira.pick('Otto Vane');
      await mira.press('button', 'Create group');
      await mira.say('Welcome!');
      await hands.use(otto.rows.filter({ hasText: 'Plant club' }));
      await otto.press('button', 'Members and settings');
      await otto.press('button', 'Add people');
      await otto.pick('Pia Roos');
      await otto.press('button', 'Add to group');
      await expect(otto.part('member')).toHaveText([
        /Otto Vane.*You.*Admin/,
        /Mira Holt.*Online.*Admin/,
        /Pia Roos/,
      ]);
      await otto.press('button', 'Rename group');
      await otto.type(otto.page.getByLabel('Group name'), 'Fern club');
      await otto.confirm('Save');
      await hands.use(pia.rows.filter({ hasText: 'Fern club' }));
      await pia.say('Hello both');
      for (const { texts } of [mira, pia]) await expect(texts).toHaveText(['Welcome!', 'Hello both']);
      await expect(pia.lines).toContainText(['Otto Vane added you', 'Otto Vane named the group “Fern club”']);
    });

    const link = await test.step('Mira takes Otto’s role and copies a link', async () => {
      await mira.press('button', 'Members and settings');
      await mira.press('button', 'Otto Vane', mira.part('roster'));
      await mira.press('menuitem', 'Remove as admin');
      await expect(otto.member('Otto Vane')).not.toContainText('Admin');
      await expect(otto.page.getByRole('switch')).toHaveText([/Mute/]);
      await mira.press('button', 'Create a link');
      await mira.press('button', 'Copy link');
      await expect(mira.part('join-link')).toContainText('Link copied.');
      await expect(mira.lines.last()).toHaveText('You turned on joining by link');
      return mira.page.evaluate(() => navigator.clipboard.readText());
    });

    const guest = worked(await (await person()).open(link), hands);
    await test.step('a guest joins, and gains that group and nothing more', async () => {
      const sent = guest.page.waitForRequest((request) => request.url().endsWith('/members'));
      await expect(guest.part('join')).toContainText('Fern club');
      await guest.type(guest.page.getByLabel('Your name'), ' Zoë   Adler ');
      await guest.press('button', 'Join group');
      await expect(guest.part('composer')).toBeFocused();
      await guest.say('Thanks for having me');
      await expect(guest.texts).toHaveText(['Welcome!', 'Hello both', 'Thanks for having me']);
      await expect(pia.lines.last()).toHaveText('Zoë Adler joined');
      await guest.press('button', 'Members and settings');
      await expect(guest.part('member')).toHaveCount(4);
      await expect(guest.part('group-details').getByRole('button')).toHaveText(['', 'Leave group']);

      const [{ conversationId }] = await guest.events('conversation-open');
      const token = (await sent).headers()['x-skypetoken'];
      const { request } = chatUser(server.url, (await guest.user()).id, token);
      const { conversations } = (await request('GET', '/v1/users/ME/conversations')).body;
      expect(conversations.map(({ id }) => id)).toEqual([conversationId]);
      const refused = await Promise.all([
        request('POST', '/v1/users/ME/conversations/8:otto/messages', { messagetype: 'Text', content: 'Hi' }),
        request('POST', '/v1/threads', { members: [{ id: '8:mira' }] }),
        request('PUT', `/v1/threads/${conversationId}/properties?name=topic`, { topic: 'Mine' }),
      ]);
      expect(refused.map(({ status }) => status)).toEqual([403, 403, 403]);
    });

    await test.step('Mira removes the guest with the link, Pia turns to Mira, and Otto leaves', async () => {
      await mira.press('button', /Zoë Adler.*Guest/, mira.part('roster'));
      await mira.press('menuitem', 'Remove from group');
      await expect(mira.page.getByRole('switch', { name: 'Also revoke' })).toBeChecked();
      await mira.confirm('Remove');
      await expect(guest.root).toContainText('You’re no longer in this group');
      await expect(guest.texts).toHaveCount(0);
      await guest.press('button', 'Join again');
      await expect(guest.part('error')).toContainText('This link doesn’t work');

      await pia.press('button', 'Members and settings');
      await pia.press('button', 'Mira Holt', pia.part('roster'));
      await pia.press('menuitem', 'Send a message');
      await expect(pia.part('header')).toContainText('Mira Holt');
      await otto.press('button', 'Leave group');
      await otto.confirm('Leave');
      await expect(otto.root).toContainText('You’re no longer in this group');
      await mira.back();
      await expect(mira.page.getByRole('button', { name: 'Members and settings' })).toBeFocused();
      await expect(mira.lines).toContainText(['You removed Zoë Adler', 'Otto Vane left']);
    });
  });
}

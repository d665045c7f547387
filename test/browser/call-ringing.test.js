import { phoneOf } from '../support/calls.js';
import { expect, test } from './call-fixtures.js';

const ending = (tab) => tab.anywhere('call-ending');

test('every tab and device rings, the first to accept has the call, and closing its tab ends it', async ({
  friends,
  caller,
}) => {
  const { ann, otto, chatOf } = friends;
  const desk = await caller();
  const tabs = [await chatOf(otto, ann.id, '', desk), await chatOf(otto, ann.id, '', desk)];
  const annsTab = await chatOf(ann, otto.id);
  await annsTab.start('Video');
  for (const tab of tabs) await expect(tab.toast).toContainText('Ann Lee');
  // A page that is opened while it rings joins in.
  const laptop = await chatOf(otto, ann.id);
  await expect(laptop.toast).toBeVisible();

  const [first, second] = tabs;
  await second.toast.getByRole('button', { name: 'Voice only' }).click();
  await Promise.all([second.receives(['audio', 'video']), annsTab.receives(['audio'])]);
  expect(await second.liveTracks()).toEqual(['audio']);
  for (const tab of [first, laptop]) {
    await expect(tab.toast).toHaveCount(0);
    await tab.isReleased();
    expect([await tab.states(), await tab.isRinging()]).toEqual([['ringing', 'ended: elsewhere'], false]);
  }

  await test.step('calling from another device moves the call there', async () => {
    await laptop.start();
    await expect(ending(second)).toContainText('Taken on another device');
    await second.isReleased();
    await laptop.receives(['audio', 'video']);
    await annsTab.receives(['audio']);
  });

  await laptop.page.close();
  await annsTab.reaches('ended: hung-up');
  await annsTab.isReleased();
});

test.describe('with a short ring', () => {
  test.use({ flags: ['--demo', '--ring-seconds', '5'] });

  test('declined, cancelled, unanswered and busy calls each say so', async ({ server, friends }) => {
    const [ann, otto] = await friends.both();
    async function endsAs(words, annsReason, ottosReason) {
      await expect(ending(ann)).toContainText(words);
      await ann.reaches(`ended: ${annsReason}`);
      if (ottosReason) await otto.reaches(`ended: ${ottosReason}`);
      await expect(otto.toast).toHaveCount(0);
      await ann.isReleased();
      expect([await ann.isRinging(), await otto.isRinging()]).toEqual([false, false]);
    }

    await ann.start('Video');
    await otto.toast.getByRole('button', { name: 'Ignore' }).click();
    await endsAs('Call declined', 'declined', 'declined');

    await ann.press('Call again');
    await expect(otto.toast).toContainText('Incoming video call');
    await endsAs('No answer', 'no-answer', 'no-answer');

    await ann.press('Call again');
    await expect(otto.toast).toBeVisible();
    await ann.hangUp();
    await endsAs('Call cancelled', 'cancelled', 'cancelled');
    // An ending that is no news puts itself away.
    await expect(ann.view).toHaveCount(0);

    await phoneOf(friends.otto).call((await server.addUser('Pia')).id);
    await ann.start();
    await endsAs('They’re in another call', 'busy');
    expect(await otto.liveTracks()).toEqual([]);
  });
});

test('two who call each other at once meet in one call, which a crash ends', async ({ friends }) => {
  const [ann, otto] = await friends.both();
  const waiting = [];
  for (const { page } of [ann, otto]) {
    await page.route('**/v1/calls', (route) => {
      if (route.request().method() !== 'POST') return route.continue();
      waiting.push(route);
      return waiting.length === 2 && Promise.all(waiting.map((held) => held.continue()));
    });
  }
  await Promise.all([ann.start(), otto.start()]);
  await Promise.all([ann, otto].map((tab) => tab.receives(['audio'])));
  const ids = [...(await ann.changes()), ...(await otto.changes())].map(({ callId }) => callId);
  expect(new Set(ids).size).toBe(1);
  for (const tab of [ann, otto]) await expect(tab.toast).toHaveCount(0);

  const session = await otto.page.context().newCDPSession(otto.page);
  session.send('Page.crash').catch(() => undefined);
  await expect(ann.anywhere('call-notice').filter({ hasText: 'Reconnecting…' })).toBeVisible();
  await expect(ending(ann)).toContainText('Call dropped', { timeout: 40_000 });
  await ann.reaches('ended: dropped');
  await ann.isReleased();
});

test('the setting, disable-sounds and the page decide how a call is announced', async ({
  server,
  friends,
  caller,
}) => {
  const { ann, otto, chatOf } = friends;
  const setLevel = (value) =>
    otto.request('PUT', '/options/v1/users/self/options/incomingCalls', {
      value: JSON.stringify([{ host: 'SCOM', value }]),
    });
  const browser = await caller({ permissions: ['notifications'] });
  await browser.context.addInitScript(() => {
    window.system = [];
    window.Notification = class extends Notification {
      constructor(title, options) {
        super(title, options);
        if (title) window.system.push(`${title}: ${options.body}`);
      }
    };
  });
  async function rung(attributes, prepare, check) {
    const tab = await chatOf(otto, ann.id, attributes, browser);
    await tab.page.evaluate(prepare);
    const phone = phoneOf(ann);
    const { id } = await phone.call(otto.id);
    await tab.reaches('ringing');
    await check(tab, id);
    await phone.leave(id);
    await tab.page.close();
  }
  const told = (tab) => tab.page.evaluate(() => window.told.filter(({ type }) => type === 'Calling'));

  const goAway = () => {
    document.hasFocus = () => false;
    dispatchEvent(new Event('blur'));
  };
  await rung('disable-sounds', goAway, async (tab, id) => {
    await expect.poll(() => tab.page.evaluate(() => window.system)).toContain('Ann Lee: Incoming call');
    expect(await told(tab)).toEqual([
      {
        id: `Calling/${id}`,
        type: 'Calling',
        title: 'Ann Lee',
        description: 'Incoming call',
        sender: { id: ann.id, displayName: 'Ann Lee' },
        avatarUrl: null,
        actions: ['Open', 'Ignore'],
        sound: false,
        conversationId: ann.id,
      },
    ]);
    expect(await tab.isRinging()).toBe(false);
  });

  const cancel = () => document.addEventListener('swc-notification', (event) => event.preventDefault());
  await rung('', cancel, async (tab) => {
    await expect.poll(() => told(tab)).toMatchObject([{ sound: true }]);
    expect([await tab.toast.count(), await tab.isRinging()]).toEqual([0, false]);
    await tab.page.evaluate(
      async ([url, id]) => (await import(`${url}/swc.js`)).startCall({ CALLEEID: id, Accept: true }),
      [server.url, ann.id],
    );
    await tab.reaches('connecting');
    await tab.hangUp();
    await tab.reaches('ended: hung-up');
  });

  const breakSound = () => void (window.AudioContext = undefined);
  await rung('', breakSound, async (tab) => {
    await expect.poll(() => tab.events('error')).toMatchObject([{ code: 200003 }]);
    await expect(tab.toast).toBeVisible();
    await tab.root.evaluate((chat) => chat.hangUp());
    await tab.reaches('ended: declined');
  });

  await setLevel('NOTIFICATION');
  await rung(
    '',
    () => {},
    async (tab) => {
      await expect(tab.toast).toBeVisible();
      expect(await tab.isRinging()).toBe(false);
    },
  );

  await setLevel('OFF');
  await rung(
    '',
    () => {},
    async (tab) => {
      await tab.page.waitForFunction(() =>
        Object.values(sessionStorage).some((text) => text.includes('OFF')),
      );
      expect([await told(tab), await tab.toast.count(), await tab.isRinging()]).toEqual([[], 0, false]);
    },
  );
});

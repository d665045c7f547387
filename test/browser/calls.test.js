import { connect, expect, test } from './call-fixtures.js';

const WHOLE_CALL = ['ringing', 'connecting', 'connected', 'ended: hung-up'];

test('a visitor’s click becomes a video call, and nothing is fetched or stored before it', async ({
  server,
  caller,
}) => {
  const mira = await server.addUser('Mira Holt', { openToGuests: true });
  const staff = await (await caller()).open(`<swc-recents token="${mira.token}"></swc-recents>`);
  await staff.online();
  const browser = await caller();
  const requests = [];
  browser.context.on(
    'request',
    (request) => request.url().startsWith(server.url) && requests.push(request.url()),
  );
  const visitor = await browser.open(`<swc-call-button contact-id="${mira.name}" video>\n</swc-call-button>`);
  const button = visitor.page.getByRole('button', { name: 'Video call' });
  await expect(button).toBeVisible();
  expect(requests).toEqual([`${server.url}/swc.js`]);
  expect(await browser.context.storageState()).toEqual({ cookies: [], origins: [] });

  await button.click();
  await expect(visitor.view).toContainText('Ringing…');
  await expect(staff.toast).toContainText('Incoming video call');
  expect([await visitor.isRinging(), await staff.isRinging()]).toEqual([true, true]);
  await staff.accept();
  await Promise.all([visitor, staff].map((tab) => tab.receives(['audio', 'video'])));
  expect([await visitor.isRinging(), await staff.isRinging()]).toEqual([false, false]);
  await expect(button).toHaveAccessibleDescription('Call in progress');
  await expect(visitor.view.getByRole('timer')).toHaveText(/^0:(?!00)\d\d$/);

  await staff.hangUp();
  await expect(visitor.anywhere('call-ending')).toContainText(/Call ended0:\d\d/);
  for (const tab of [visitor, staff]) {
    await tab.isReleased();
    expect(await tab.states()).toEqual(WHOLE_CALL);
    expect(await tab.events('error')).toEqual([]);
  }
  const ids = [...(await visitor.changes()), ...(await staff.changes())].map(({ callId }) => callId);
  expect(new Set(ids).size).toBe(1);
  await expect(button).toHaveAccessibleDescription('');

  // Having called, the visitor can be called back, on a page that has only the button.
  await visitor.page.reload();
  await visitor.online();
  await staff.anywhere('conversation').click();
  await staff.page.locator('swc-recents').evaluate((recents) => recents.call());
  await expect(visitor.toast).toContainText('Mira Holt');
  await visitor.accept();
  await visitor.receives(['audio']);
});

test('mute, camera, devices, a screen and ICE restarts work over long poll, under a strict CSP', async ({
  server,
  friends,
  caller,
}) => {
  const { url } = server;
  const policy = `default-src 'none'; script-src ${url}; connect-src ${url}; require-trusted-types-for 'script'`;
  async function open(me, peer) {
    const browser = await caller();
    await browser.context.addInitScript(() => {
      window.violations = [];
      addEventListener('securitypolicyviolation', (event) => window.violations.push(event.violatedDirective));
    });
    return friends.chatOf(me, peer.id, 'transport="poll"', browser, {
      headers: { 'content-security-policy': policy },
    });
  }
  const [ann, otto] = await Promise.all([open(friends.ann, friends.otto), open(friends.otto, friends.ann)]);
  const annsTile = otto.anywhere('remote');
  const sent = (tab, index) =>
    tab.page.evaluate((at) => {
      const { label, enabled } = window.peers[0].getSenders()[at].track ?? {};
      return { label, enabled };
    }, index);
  await connect(ann, otto);
  await expect(ann.part('call-docked')).toBeVisible();
  await expect(ann.anywhere('hang-up')).toHaveCSS('background-color', 'rgb(220, 47, 59)');
  await ann.say('Can you hear me?');
  await expect(otto.texts).toHaveText(['Can you hear me?']);

  await test.step('mute', async () => {
    await ann.press('Mute');
    await expect(annsTile).toContainText('Muted');
    expect((await sent(ann, 0)).enabled).toBe(false);
    await ann.press('Devices');
    await ann.page.getByRole('menuitemradio', { name: 'Fake Audio Input 2' }).click();
    await expect.poll(() => sent(ann, 0)).toEqual({ label: 'Fake Audio Input 2', enabled: false });
    await ann.press('Unmute');
    await expect(annsTile).not.toContainText('Muted');
    await otto.receives(['audio']);
    await otto.page.waitForFunction(() =>
      document.querySelector('swc-chat').shadowRoot.querySelector('[part~=remote][part~=speaking]'),
    );
  });

  await test.step('camera and speaker', async () => {
    await expect(annsTile.locator('video')).toHaveCount(0);
    await ann.press('Turn camera on');
    await otto.receives(['audio', 'video']);
    await expect
      .poll(() => annsTile.locator('video').evaluate((video) => video.videoHeight))
      .toBeGreaterThan(0);
    await expect(ann.anywhere('own').locator('video')).toHaveCSS('scale', '-1 1');
    await ann.press('Devices');
    // The second is a depth camera, whose picture cannot be sent.
    await ann.page.getByRole('menuitemradio', { name: 'fake_device_2' }).click();
    await expect.poll(async () => (await sent(ann, 1)).label).toBe('fake_device_2');
    await otto.receives(['video']);
    expect((await ann.liveTracks()).toSorted()).toEqual(['audio', 'video']);
    await ann.press('Devices');
    await ann.page.getByRole('menuitemradio', { name: 'Fake Audio Output 2' }).click();
    await expect
      .poll(() => ann.page.evaluate(() => window.players.map(({ sinkId }) => sinkId.length > 0)))
      .toEqual([true]);
  });

  await test.step('screen', async () => {
    await ann.press('Share screen');
    await otto.receives(['audio', 'video', 'screen']);
    await expect(otto.anywhere('screen')).toContainText('Ann Lee’s screen');
    const [screen, face] = await Promise.all([otto.anywhere('screen').boundingBox(), annsTile.boundingBox()]);
    expect(screen.height).toBeGreaterThan(face.height * 3);
    await ann.press('Stop sharing');
    await expect(otto.anywhere('screen')).toHaveCount(0);
  });

  for (const [side, tab] of Object.entries({ answers: ann, offers: otto })) {
    await test.step(`an ICE restart from the side that ${side}`, async () => {
      const credentials = async () => [(await ann.links())[0].ufrag, (await otto.links())[0].ufrag];
      const before = await credentials();
      await tab.page.evaluate(() => {
        for (const isOnline of [false, true]) {
          Object.defineProperty(navigator, 'onLine', { value: isOnline, configurable: true });
          dispatchEvent(new Event(isOnline ? 'online' : 'offline'));
        }
      });
      await expect
        .poll(async () => (await credentials()).filter((ufrag) => !before.includes(ufrag)))
        .toHaveLength(2);
      await Promise.all([otto.receives(['audio', 'video']), ann.receives(['audio'])]);
    });
  }

  await ann.press('Turn camera off');
  await expect(annsTile.locator('video')).toHaveCount(0);
  expect(await ann.liveTracks()).toEqual(['audio']);
  await ann.hangUp();
  for (const tab of [ann, otto]) {
    await tab.isReleased();
    expect(await tab.states()).toEqual(WHOLE_CALL);
    expect(await tab.page.evaluate(() => window.violations)).toEqual([]);
  }
});

test('a call stays in reach whatever the page does to its chat, and outlives it', async ({
  friends,
  caller,
}) => {
  const browser = await caller();
  await browser.context.clock.install();
  const [ann, otto] = await Promise.all([
    friends.chatOf(friends.ann, friends.otto.id, '', browser),
    friends.chatOf(friends.otto, friends.ann.id),
  ]);
  const { page } = ann;
  await connect(ann, otto, 'Video');
  await page.evaluate(() => (window.chat = document.querySelector('swc-chat')));
  async function shows(place, change) {
    await page.evaluate(change);
    await expect(ann.anywhere(place)).toBeVisible();
    await expect(ann.view).toHaveCount(1);
    await ann.anywhere('hang-up').click({ trial: true });
  }

  await shows('call-compact', () => (window.chat.hidden = true));
  await shows('call-docked', () => (window.chat.hidden = false));
  await shows('call-compact', () => (window.chat.launcher = true));
  await shows('call-docked', () => window.chat.show());
  await shows('call-compact', () => document.body.appendChild(document.createElement('dialog')).showModal());
  await shows('call-docked', () => document.querySelector('dialog').remove());
  await shows(
    'call-compact',
    () => Object.assign(window.chat, { launcher: false, style: 'margin-top:200vh' }) && 0,
  );
  await shows('call-docked', () => window.chat.scrollIntoView());
  await shows('call-docked', async () => {
    window.chat.style = '';
    for (let count = 0; count < 20; count++) {
      window.chat.remove();
      await new Promise(requestAnimationFrame);
      document.body.append(window.chat);
      await new Promise(requestAnimationFrame);
    }
  });
  await shows('call-compact', () => window.chat.remove());
  // Longer than the client outlives its last element.
  await page.clock.runFor(35_000);
  await Promise.all([ann, otto].map((tab) => tab.receives(['audio', 'video'])));

  await ann.press('Enlarge');
  await ann.anywhere('composer').fill('Still here');
  await page.keyboard.press('Enter');
  await expect(otto.texts).toHaveText(['Still here']);
  await page.keyboard.press('Escape');
  await expect(ann.anywhere('call-compact')).toBeVisible();
  await ann.hangUp();
  await ann.isReleased();
  expect(await ann.states()).toEqual(WHOLE_CALL);
  expect(await page.evaluate(() => window.peers.length)).toBe(1);
  await ann.press('Close');
  await expect(page.locator('body > *')).toHaveCount(0);

  await page.evaluate(() => document.body.append(window.chat));
  await connect(ann, otto, 'Video');
});

test('a camera that is allowed late comes on, and a call cancelled at the browser’s question leaves nothing on', async ({
  friends,
}) => {
  const [ann, otto] = await friends.both();
  const holdBack = (kind) =>
    ann.page.evaluate((held) => {
      const answer = new Promise((resolve) => (window.allow = resolve));
      window.beforeCapture = (wanted) => wanted[held] && answer;
    }, kind);

  await holdBack('audio');
  await ann.start('Video');
  await expect(ann.anywhere('call-status')).toHaveText('Waiting for your microphone…');
  await ann.root.evaluate((chat) => chat.hangUp());
  await ann.page.evaluate(() => window.allow());
  await expect.poll(() => ann.page.evaluate(() => window.tracks.length)).toBe(2);
  await ann.isReleased();
  expect(await ann.states()).toEqual(['ended: cancelled']);

  await holdBack('video');
  await ann.press('Call again');
  await otto.accept();
  await Promise.all([otto.receives(['audio']), ann.receives(['audio', 'video'])]);
  expect((await otto.links())[0].video).toBe(0);
  await ann.page.evaluate(() => window.allow());
  await otto.receives(['audio', 'video']);
  await expect(otto.anywhere('remote').locator('video')).toBeVisible();
  expect(await otto.states()).toEqual(['ringing', 'connecting', 'connected']);

  await ann.root.evaluate((chat) => chat.signOut());
  await ann.isReleased();
  await expect(ann.view).toHaveCount(0);
  await otto.reaches('ended: hung-up');
});

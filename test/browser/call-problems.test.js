import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { callLaunchOptions, callPage, expect, recordCalls, test } from './call-fixtures.js';
import { chatPage } from './fixtures.js';

/** The view and one `swc-error` give the same words, and nothing stays on. */
async function explains(tab, code, words) {
  await expect(tab.anywhere('call-ending')).toContainText(words);
  const errors = await tab.page.evaluate(() => window.events.error.splice(0));
  expect(errors).toEqual([{ code, message: expect.stringContaining(words) }]);
  await tab.isReleased();
}

async function retarget(tab, attribute, value) {
  await tab.page.locator('swc-call-button').evaluate(
    (button, [name, text]) => {
      for (const old of button.getAttributeNames()) if (old !== 'token') button.removeAttribute(old);
      button.setAttribute(name, text);
      return button.call();
    },
    [attribute, value],
  );
}

test('a target that cannot be called says why', async ({ server, friends, caller, bot }) => {
  const { ann, otto } = friends;
  const tab = await (await caller()).open(`<swc-call-button token="${ann.token}"></swc-call-button>`);
  await tab.dial();
  await explains(tab, 10501, 'There is no one to call');
  for (const [attribute, value, code, words] of [
    ['bot-id', bot.guid, 200017, 'This assistant doesn’t take calls'],
    ['phone-number', '+44 (0)20 7946-0000', 200015, 'Phone calls aren’t set up'],
    ['data-id', ann.name, 1400, 'You can’t call yourself'],
    ['contact-id', 'nobody', 1404, 'There is no one to call'],
    ['contact-email', 'nobody@example.com', 100001, 'nobody@example.com'],
  ]) {
    await retarget(tab, attribute, value);
    await explains(tab, code, words);
  }

  const startCall = (options) =>
    tab.page.evaluate(
      async ([url, given]) => (await import(`${url}/swc.js`)).startCall(given),
      [server.url, options],
    );
  await startCall({ calleeId: otto.name, accept: true });
  await explains(tab, 200013, 'The call has ended');
  await startCall({ calleeId: 'two words' });
  expect(await tab.page.evaluate(() => window.events.error.splice(0))).toMatchObject([{ code: 10002 }]);

  const pia = await server.addUser('Pia Roos', { email: 'pia@example.com' });
  await retarget(tab, 'contact-email', ' Pia@Example.com ');
  await expect(tab.view).toContainText('Pia RoosRinging…');
  await startCall({ calleeId: otto.name });
  await expect(tab.anywhere('call-notice')).toContainText('You’re already in a call');
  expect(await tab.events('error')).toMatchObject([{ code: 200011 }]);
  await tab.hangUp();
  await startCall({ CalleeID: pia.id, DISPLAYNAME: 'Sales', withvideo: true });
  await expect(tab.view).toContainText('SalesRinging…');
  await expect(tab.anywhere('own').locator('video')).toBeVisible();
  await tab.hangUp();

  await retarget(tab, 'phone-number', 'call us');
  await expect(tab.page.getByRole('alert')).toContainText('phone-number="call us" cannot be used');

  const guest = await (await caller()).open(`<swc-call-button contact-id="${otto.name}"></swc-call-button>`);
  await guest.dial();
  await explains(guest, 1403, 'You may need to sign in');
});

test('a device or a browser that stands in the way says what to do', async ({
  friends,
  caller,
  site,
  playwright,
  server,
}) => {
  const { ann, otto, chatOf } = friends;
  const button = `<swc-call-button token="${ann.token}" contact-id="${otto.name}"></swc-call-button>`;
  const browser = await caller();
  const forbid = (feature) => ({ headers: { 'permissions-policy': `${feature}=()` } });

  const blocked = await browser.open(button, forbid('microphone'));
  await blocked.dial();
  await explains(blocked, 200022, 'Your microphone is blocked');
  await blocked.page.close();

  const tab = await browser.open(button);
  await tab.page.evaluate(() => {
    window.beforeCapture = () => Promise.reject(new DOMException('In use', 'NotReadableError'));
  });
  await tab.dial();
  await explains(tab, 200024, 'Your microphone is busy');
  await browser.context.setOffline(true);
  await tab.press('Try again');
  await explains(tab, 1000, 'You’re offline');
  await browser.context.setOffline(false);
  await tab.page.evaluate(() => delete window.RTCPeerConnection);
  await tab.press('Try again');
  await explains(tab, 200021, 'Calling is not supported');
  await tab.page.close();

  await test.step('without its camera a video call goes on', async () => {
    const [annsTab, ottosTab] = [
      await chatOf(ann, otto.id, '', browser, forbid('camera')),
      await chatOf(otto, ann.id),
    ];
    await annsTab.start('Video');
    await ottosTab.accept();
    await annsTab.receives(['audio', 'video']);
    await expect(annsTab.anywhere('call-notice')).toContainText('Your camera is blocked');
    expect(await annsTab.events('error')).toMatchObject([{ code: 200022 }]);
    await annsTab.press('Dismiss: Your camera is blocked');
    await expect(annsTab.anywhere('call-notice')).toHaveCount(0);
    await annsTab.hangUp();
  });

  const bare = await playwright.chromium.launch(
    callLaunchOptions([
      '--use-fake-device-for-media-stream=device-count=0',
      '--use-fake-ui-for-media-stream',
      '--host-resolver-rules=MAP shop.test 127.0.0.1',
    ]),
  );
  try {
    const page = await bare.newPage();
    await page.addInitScript(recordCalls);
    await page.addInitScript(() => {
      window.events = { error: [] };
      document.addEventListener(
        'swc-error',
        ({ detail }) => detail.code > 200_000 && window.events.error.push(detail),
      );
    });
    const other = callPage(chatPage(page));
    await page.goto(site(button.replace('>', ' video>')));
    await other.dial();
    await expect(other.anywhere('call-notice')).toContainText('No camera was found');
    expect(await other.events('error')).toMatchObject([{ code: 200023 }]);
    const insecure = (url) => url.replace(/localhost|127\.0\.0\.1/, 'shop.test');
    await page.goto(insecure(site(button, { from: insecure(server.url) })));
    await other.dial();
    await explains(other, 200020, 'Calls need a secure page');
  } finally {
    await bare.close();
  }
});

/** A gateway that refuses every connection, and a relay that never answers. */
const withBrokenServices = test.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async flags({}, provide) {
    const gateway = createServer((_request, response) => response.writeHead(503).end());
    const relay = createSocket('udp4');
    await Promise.all([
      once(gateway.listen(0, '127.0.0.1'), 'listening'),
      once(relay.bind(0, '127.0.0.1'), 'listening'),
    ]);
    const at = (service) => `127.0.0.1:${service.address().port}`;
    const settings = {
      'janus-url': `ws://${at(gateway)}`,
      'janus-secret': 'janus-secret-for-tests',
      'sip-trunk': `sip:${at(relay)}`,
      'relay-only': 'on',
      'dial-allow': '+4420*',
      'dial-caller-rate': 1,
      'turn-urls': `turn:${at(relay)}`,
      'turn-secret': 'turn-secret-for-tests',
    };
    await provide(['--demo', ...Object.entries(settings).map(([name, value]) => `--${name}=${value}`)]);
    relay.close();
    gateway.close();
  },
});

withBrokenServices(
  'a number’s chat shows its calls, and the operator’s limits and faults are explained',
  async ({ friends, caller }) => {
    const { ann, otto, chatOf } = friends;
    const browser = await caller();
    await browser.context.clock.install();
    const tab = await browser.open(
      `<swc-chat token="${ann.token}" phone-number="+1 900 555 0100" enable-calling></swc-chat>`,
    );
    const call = () => tab.part('start-call').last().click();
    await call();
    await explains(tab, 200014, 'This number can’t be called from here');
    await tab.press('Close');
    await expect(tab.part('composer')).toHaveCount(0);
    await expect(tab.part('start-video-call')).toHaveCount(0);

    await tab.root.evaluate((chat) => (chat.phoneNumber = '+44 (0)20 7946-0000'));
    await expect(tab.part('header')).toContainText('+442079460000');
    await call();
    await expect(tab.anywhere('call-ending')).toContainText('The call service failed');
    await expect(tab.part('call-line').first()).toBeVisible();
    await tab.press('Call again');
    await explains(tab, 200016, 'You have reached the limit of 1 phone calls an hour');

    await tab.root.evaluate(
      (chat, name) => Object.assign(chat, { phoneNumber: null, contactId: name }) && 0,
      otto.name,
    );
    const ottosTab = await chatOf(otto, ann.id);
    await call();
    await ottosTab.accept();
    await tab.reaches('connecting');
    await tab.page.clock.fastForward(31_000);
    await explains(tab, 200025, 'set up a TURN relay');
    await ottosTab.reaches('ended: dropped');
    await ottosTab.isReleased();
  },
);

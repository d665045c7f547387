import { randomUUID } from 'node:crypto';
import { manualClock, startServer } from '../support/server.js';
import { sipAddressOf } from './support/baresip.js';
import { ANY_ORIGIN, expect, SETTINGS, test, withSettings } from './support/caller-fixtures.js';
import { NUMBERS } from './support/kamailio.js';

/** Chromium's pretend microphone beeps at well above this. */
const AUDIBLE = 0.1;
const DIALLING = { ...SETTINGS.janus, ...SETTINGS.trunk };

async function dial(withButton, target) {
  const visitor = await withButton(target);
  await visitor.dial();
  return visitor;
}

async function talk(visitor, phone) {
  await expect.poll(phone.callers).toHaveLength(1);
  await visitor.reaches('ringing');
  phone.pickUp();
  await visitor.reaches('connected');
  await visitor.receives(['audio']);
  await expect.poll(phone.loudest).toBeGreaterThan(AUDIBLE);
}

test.describe('through the trunk', () => {
  test.use(withSettings(DIALLING));
  test.beforeEach(({ janus: _janus, trunk: _trunk }) => {});

  test('a visitor talks to a telephone and sends it tones, until it hangs up', async ({
    withButton,
    phone,
  }) => {
    const visitor = await dial(withButton, 'phone-number="+44 (0)20 7946 0001"');
    await talk(visitor, phone);
    await visitor.anywhere('call-keypad').click();
    for (const name of '407*#')
      await visitor.anywhere('dial-pad').getByRole('button', { name, exact: true }).click();
    await expect.poll(phone.tones).toBe('407*#');
    phone.hangUp();
    await visitor.reaches('ended: hung-up');
    await visitor.isReleased();
  });

  test('a busy number is said to be busy', async ({ withButton }) => {
    const visitor = await dial(withButton, `phone-number="${NUMBERS.busy}"`);
    await visitor.reaches('ended: busy');
    await expect(visitor.view).toContainText('Busy');
  });

  test('a server that crashes leaves no call running up a bill', async ({ server, withButton, phone }) => {
    await talk(await dial(withButton, `phone-number="${NUMBERS.phone}"`), phone);
    await server.stop('SIGKILL');
    await expect.poll(phone.endedCalls).toBe(1);
  });
});

test.describe('with no trunk, and relays only', () => {
  test.use(withSettings({ ...SETTINGS.janus, ...SETTINGS.relay }));

  test('a visitor calls a bot at its SIP address', async ({
    janus: _janus,
    coturn: _coturn,
    server,
    bot,
    withButton,
    phone,
  }) => {
    const guid = randomUUID();
    const body = { displayName: 'Voice', endpoint: bot.endpoint, sipAddress: sipAddressOf('phone') };
    expect((await server.admin('PUT', `/bots/${guid}`, body)).status).toBe(200);
    const visitor = await dial(withButton, `bot-id="${guid}"`);
    await talk(visitor, phone);
    expect(await visitor.paths()).toMatchObject([{ candidateType: 'relay' }]);
    await visitor.hangUp();
    await expect.poll(phone.endedCalls).toBe(1);
  });
});

test.describe('on a clock that is moved by hand', () => {
  const clock = manualClock(Date.now());
  test.use({
    async server({ janus: _janus, trunk: _trunk }, provide) {
      const server = await startServer({ ...DIALLING, ...ANY_ORIGIN, 'dial-minutes': 1 }, clock.now);
      await provide(server);
      await server.dispose();
    },
  });

  test('a call is cut off at the limit', async ({ withButton, phone }) => {
    const visitor = await dial(withButton, `phone-number="${NUMBERS.phone}"`);
    await talk(visitor, phone);
    // A party that is not heard from is dropped, so the minute passes in steps. Each mute is a sign of life.
    for (let seconds = 0; seconds < 60; seconds += 10) {
      const heard = visitor.page.waitForResponse(
        (response) =>
          response
            .request()
            .postData()
            ?.includes(`"microphone":${seconds % 20 > 0}`) === true,
      );
      await visitor.anywhere('call-mute').click();
      await heard;
      expect(phone.endedCalls()).toBe(0);
      clock.advance(10_000);
    }
    await visitor.reaches('ended: time-limit');
    await expect(visitor.view).toContainText('Time limit reached');
    await expect.poll(phone.endedCalls).toBe(1);
  });
});

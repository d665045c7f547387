import { expect, test } from './call-fixtures.js';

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

import { openEndpoint } from '../support/polling.js';
import { expect, test } from './notifications-fixtures.js';

const OPTION = '/options/v1/users/self/options/newMessage';

async function openSettings({ page }) {
  await page.getByRole('button', { name: 'Settings' }).click();
  return {
    level: (name, header = 'New message') =>
      page.getByRole('radiogroup', { name: header }).getByRole('radio', { name }),
    system: page.getByRole('switch', { name: 'System notifications' }),
  };
}

test('a level is stored beside other hosts’, reaches other tabs, is cached, and is obeyed', async ({
  desk,
}) => {
  const { ann, otto, pia } = desk;
  await ann.request('PUT', OPTION, { value: '[{"host":"OFFICE","value":"OFF"}]' });
  const [first, second] = [await desk.open(), await desk.open()];
  const [here, there] = [await openSettings(first), await openSettings(second)];
  await expect(there.level('with sound')).toBeChecked();
  await here.level('Off').check();
  await expect(there.level('Off')).toBeChecked();
  await expect(there.level('with sound', 'Incoming calls')).toBeChecked();
  expect(JSON.parse((await ann.request('GET', OPTION)).body.value)).toEqual([
    { host: 'OFFICE', value: 'OFF' },
    { host: 'OUTLOOK', value: 'ALL' },
    { host: 'SCOM', value: 'OFF' },
  ]);

  await second.page.route('**/options/**', (route) => route.abort());
  await second.page.reload();
  await expect((await openSettings(second)).level('Off')).toBeChecked();
  await second.page.close();

  await first.decidedOn(await otto.send(ann.id, 'while off'));
  await here.level('Off').press('ArrowUp');
  await pia.send(ann.id, 'silent');
  await expect(first.toastTexts).toHaveText(['silent']);
  expect(await first.told()).toMatchObject([{ sound: false }]);
  expect(await first.sounds()).toBe(0);
});

test('failures leave the defaults and say so, and the system switch follows the permission', async ({
  desk,
}) => {
  const headers = { 'access-control-allow-origin': '*' };
  const json = { errorCode: 400, message: 'Not today.' };
  await desk.ann.request('PUT', OPTION, { value: '[{"host":"SCOM","value":"NOTIFICATION"}]' });
  const tab = await desk.open();
  const { page } = tab;
  await page.route('**/options/**', (route) => route.fulfill({ status: 400, headers, json }));
  const { level, system } = await openSettings(tab);
  await expect(page.getByText('these are the defaults')).toBeVisible();
  await level('Off').click();
  await expect(page.getByRole('alert')).toContainText('Couldn’t save the setting. Not today.');
  await expect(level('with sound')).toBeChecked();
  await page.unroute('**/options/**');
  await page.keyboard.press('Escape');
  await openSettings(tab);
  await expect(level('silently')).toBeChecked();

  await expect(system).toHaveAccessibleDescription(/will ask first/);
  await desk.context.grantPermissions([]);
  await expect(system).toHaveAccessibleDescription(/Blocked for this site/);
  await expect(system).toBeDisabled();
  await desk.context.grantPermissions(['notifications']);
  await expect(system).toBeChecked();
  await system.click();
  await expect(system).not.toBeChecked();
});

test('Busy makes toasts quiet, and a desktop client nearby takes them away', async ({ desk }) => {
  const { ann, otto, pia } = desk;
  await ann.request('PUT', '/v1/users/ME/presenceDocs/messagingService', { status: 'Busy' });
  const tab = await desk.open();
  await otto.send(ann.id, 'busy?');
  await tab.toasts.hover();
  expect(await tab.told()).toMatchObject([{ sound: false }]);

  const desktop = await openEndpoint(ann);
  const document = { publicInfo: { deviceType: 'Desktop' } };
  await ann.request('PUT', `${desktop.path}/presenceDocs/messagingService`, document);
  const polled = desktop.poll();
  await expect(tab.toasts).toHaveCount(0);
  const id = await pia.send(ann.id, 'on the desktop');
  await polled;
  await tab.decidedOn(id);
  expect([(await tab.told()).length, await tab.sounds()]).toEqual([1, 0]);
});

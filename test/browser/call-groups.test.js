import { ServicePath } from '../../src/protocol/paths.ts';
import { phoneOf } from '../support/calls.js';
import { expect, test } from './call-fixtures.js';

test('three people talk peer to peer: one is rung and joins from the chat, and a guest comes late by link', async ({
  server,
  friends,
  caller,
}) => {
  const { ann, otto, chatOf } = friends;
  const id = await ann.createGroup([otto], { topic: 'Seed swap', joiningenabled: true });
  const link = (await ann.request('POST', ServicePath.JoinLinks, { threadId: id })).body.url;
  const annsTab = await chatOf(ann, id);
  const ottosTab = await (
    await caller()
  ).open(`<swc-chat token="${otto.token}" thread-id="${id}"></swc-chat>`);
  await ottosTab.online();

  await annsTab.start('Video');
  await expect(ottosTab.toast).toContainText('Seed swapVideo call from Ann Lee');
  await ottosTab.anywhere('decline').click();
  await expect(annsTab.anywhere('call-status')).toHaveText('Waiting for others to join…');
  expect(await annsTab.isRinging()).toBe(false);
  await expect(ottosTab.part('start-call')).toHaveCount(0);
  await expect(ottosTab.part('ongoing-call')).toContainText('Call in progress 1 person');
  await ottosTab.part('join-call').click();
  await ottosTab.press('Turn camera on');
  await expect(ottosTab.part('ongoing-call')).toBeHidden();

  const guest = await (
    await caller()
  ).open(`<swc-call-button join-link="${link}" video>Join us</swc-call-button>`);
  await guest.dial();
  await expect(guest.page.getByLabel('Your name')).toBeFocused();
  expect(await guest.liveTracks()).toEqual([]);
  await guest.page.getByLabel('Your name').fill('Pia');
  await guest.page.keyboard.press('Enter');
  const tabs = [annsTab, ottosTab, guest];
  await Promise.all(tabs.map((tab) => tab.receives(['audio', 'video'], 2)));
  await expect(annsTab.anywhere('call-tile')).toHaveText(['Otto Vane', 'Pia', 'You']);
  await expect(guest.view.getByRole('heading')).toHaveText('Seed swap');

  await annsTab.hangUp();
  await annsTab.isReleased();
  await expect(annsTab.view.getByRole('button', { name: 'Join again' })).toBeVisible();
  await expect(guest.anywhere('remote')).toHaveText(['Otto Vane']);
  await Promise.all([ottosTab, guest].map((tab) => tab.receives(['audio', 'video'])));
  await expect(annsTab.part('ongoing-call')).toContainText('2 people');
  await expect(annsTab.part('join-call')).toBeVisible();

  await test.step('a full call says so', async () => {
    for (const name of ['Kai', 'Zoe']) {
      const user = await server.addUser(name);
      const added = await ann.request('PUT', `/v1/threads/${id}/members/${user.id}`, { role: 'User' });
      expect(added.status).toBeLessThan(300);
      await phoneOf(user).call(id);
    }
    await annsTab.part('join-call').click();
    await expect(annsTab.anywhere('call-ending')).toContainText('The call is full: it holds 4 people.');
    expect(await annsTab.events('error')).toMatchObject([{ code: 200010 }]);
    await annsTab.isReleased();
  });
});

import { connect, expect, test } from './call-fixtures.js';

const notice = (tab, hasText) => tab.anywhere('call-notice').filter({ hasText });

/** Resolves to a function that has Chromium drop so many in a hundred of the tab's media packets. */
async function lossOf({ page }) {
  const session = await page.context().newCDPSession(page);
  await session.send('Network.enable');
  const lose = (packetLoss) =>
    session.send('Network.emulateNetworkConditions', {
      offline: false,
      latency: 1,
      downloadThroughput: -1,
      uploadThroughput: -1,
      packetLoss,
    });
  await lose(0);
  return lose;
}

test('lost packets show as a poor connection, and a path that is cut comes back by an ICE restart', async ({
  friends,
}) => {
  const [ann, otto] = await friends.both();
  const lose = await lossOf(ann);
  await connect(ann, otto);
  await lose(30);
  await expect(notice(ann, 'Poor connection')).toBeVisible();

  const [{ ufrag }] = await ann.links();
  await lose(100);
  await expect(notice(ann, 'Reconnecting…')).toBeVisible();
  await expect.poll(async () => (await ann.links())[0].ufrag).not.toBe(ufrag);
  await lose(0);
  for (const tab of [ann, otto]) await tab.receives(['audio']);
  await expect(ann.anywhere('call-notice')).toHaveCount(0);
});

test('a call outlives a crash of the server, and one that only rings ends at both ends without it', async ({
  server,
  friends,
  caller,
}) => {
  const browsers = [await caller(), await caller()];
  for (const { context } of browsers) await context.clock.install();
  const [ann, otto] = await Promise.all([
    friends.chatOf(friends.ann, friends.otto.id, '', browsers[0]),
    friends.chatOf(friends.otto, friends.ann.id, '', browsers[1]),
  ]);
  await connect(ann, otto);
  await server.stop('SIGKILL');
  await Promise.all([ann, otto].map((tab) => tab.receives(['audio'])));
  await server.start();
  await ann.hangUp();
  await otto.reaches('ended: hung-up');

  await ann.online();
  await ann.start('Video');
  await expect(otto.toast).toBeVisible();
  await ann.reaches('ringing');
  await server.stop('SIGKILL');
  for (const { page } of [ann, otto]) await page.clock.fastForward(60_000);
  await ann.reaches('ended: dropped');
  await otto.reaches('ended: no-answer');
  await ann.isReleased();
  expect([await ann.isRinging(), await otto.isRinging()]).toEqual([false, false]);
});

import { befriend } from '../support/api.js';
import { expect, setProperty, test } from './message-fixtures.js';

const summaryOf = async (user, peer) =>
  (await user.request('GET', `/v1/users/ME/conversations/${peer.id}`)).body;

test('it opens where the unread messages start, and goes back to a pin and a quote', async ({ friends }) => {
  const { ann, otto, open } = friends;
  const ids = [];
  for (let line = 1; line <= 290; line++) {
    ids.push(await otto.send(ann.id, `Line ${line}.`));
    if (line === 250) await ann.send(otto.id, 'Read so far');
  }
  await setProperty(otto, ann.id, ids[0], 'pinned', true);
  await otto.send(ann.id, `<quote authorname="Otto" messageid="${ids[99]}">far back</quote>See?`);
  await otto.send(ann.id, `<quote authorname="Otto" messageid="${ids.at(-1) * 2}">made up</quote>And?`);
  const path = `/v1/users/ME/conversations/${otto.id}/properties?name=consumptionhorizon`;
  await ann.request('PUT', path, { consumptionhorizon: `${ids[249]};1;${ids[249]}` });

  const chat = await open(ann, otto);
  await expect(chat.part('jump')).toHaveText('42 new messages');
  await expect(chat.part('unread-splitter')).toBeInViewport();
  await expect(chat.message('Line 251.')).toBeInViewport();
  await chat.part('jump').click();
  await expect.poll(async () => (await summaryOf(ann, otto)).unreadCount).toBe(0);

  await chat.part('quote').filter({ hasText: 'far back' }).click();
  await expect(chat.message('Line 100.')).toBeFocused();
  await expect(chat.message('Line 100.')).toBeInViewport();
  await chat.part('pinned').click();
  await expect(chat.message('Line 1.')).toBeInViewport();
  await expect(chat.part('welcome')).toHaveText('This is the start of the conversation');

  await chat.part('jump').click();
  await chat.part('quote').filter({ hasText: 'made up' }).click();
  await expect(chat.root.getByText('That message isn’t in this conversation')).toBeVisible();
});

test('“mark as unread” stays until the reader comes back, chooses it again or writes', async ({
  friends,
  server,
  site,
  person,
}) => {
  const { ann, otto, withMessages } = friends;
  const pia = await server.addUser('Pia');
  await befriend(ann, pia);
  await pia.send(ann.id, 'Hello');
  for (const text of ['one', 'two']) await otto.send(ann.id, text);
  const url = site(
    `<div style="display:flex;height:600px"><swc-recents token="${ann.token}"></swc-recents><swc-chat></swc-chat></div>`,
  );
  const chat = withMessages(await (await person()).open(url));
  const row = (name) => chat.page.locator('[part~=conversation]').filter({ hasText: name });
  const badge = row('Otto').locator('[part~=unread]');
  async function mark() {
    await expect(badge).toHaveCount(0);
    await chat.choose(chat.message('two'), 'Mark as unread');
    await expect(badge).toHaveCount(1);
  }

  await row('Otto').click();
  await mark();
  const id = await otto.send(ann.id, 'three');
  await expect.poll(async () => (await summaryOf(ann, otto)).readUpTo).toBe(id);
  await row('Pia').click();
  await expect(chat.texts).toHaveText(['Hello']);
  expect((await summaryOf(ann, otto)).bookmark).toBeGreaterThan(0);
  await row('Otto').click();
  await expect(chat.part('transcript')).toContainText(/one.*New messages.*two/);
  await mark();
  await row('Otto').click();
  await mark();
  await chat.say('Done');
  await expect(badge).toHaveCount(0);
  await expect(chat.part('unread-splitter')).toHaveCount(0);

  await test.step('a search result goes to its message, further back than the first page', async () => {
    const kim = await server.addUser('Kim');
    await befriend(ann, kim);
    for (let line = 0; line < 60; line++)
      await kim.send(ann.id, line === 20 ? 'The rhubarb' : `Line ${line}`);
    await chat.page.getByRole('searchbox').fill('rhubarb');
    await chat.page.locator('[part~=hit]').click();
    await expect(chat.message('rhubarb')).toBeInViewport();
  });
});

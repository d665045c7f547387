import { expect, react, setProperty, test } from './message-fixtures.js';

test('two people react, reply, copy, edit, pin and delete with the mouse', async ({ friends }) => {
  const { ann, otto, open } = friends;
  const id = await otto.send(ann.id, 'Friday &amp; **late**?');
  const permissions = ['clipboard-read', 'clipboard-write'];
  const [hers, his] = await Promise.all([open(ann, otto, '', { permissions }), open(otto, ann)]);
  const question = hers.part('incoming');
  await expect(his.part('seen')).toHaveText('Seen');

  await hers.choose(question, 'Like');
  await his.root.getByRole('button', { name: 'Like: Ann Lee', pressed: false }).click();
  await hers.root.getByRole('button', { name: 'Like: You and Otto Vane', pressed: true }).click();
  await react(otto, ann.id, id, '1f389_party_popper');
  await expect(hers.part('reaction')).toHaveText(['👍1', '🎉1']);

  await hers.choose(question, 'Copy text');
  await expect(hers.root.getByText('Copied')).toBeVisible();
  expect(await hers.page.evaluate(() => navigator.clipboard.readText())).toBe('Friday & **late**?');

  await hers.choose(question, 'Reply');
  await expect(hers.part('replying')).toContainText('Replying to Otto Vane');
  await hers.say('Yes');
  await expect(his.part('quote')).toHaveText('Otto VaneFriday & late?');
  await expect(hers.part('replying')).toHaveCount(0);

  await test.step('an edit keeps the quote and the draft, and its own text when it fails', async () => {
    await hers.field.fill('half a thought');
    await hers.choose(hers.part('sent', 'outgoing'), 'Edit');
    await expect(hers.field).toHaveValue('Yes');
    await hers.page.route(
      '**/messages/*',
      (route) => route.fulfill({ status: 409, json: { errorCode: 409, message: 'Not now.' } }),
      { times: 1 },
    );
    await hers.say('Yes, at nine');
    await expect(hers.part('error')).toHaveText('Couldn’t save your edit. Not now.');
    await hers.part('send').click();
    await expect(his.texts.last()).toHaveText('Otto VaneFriday & late?Yes, at nine');
    await expect(his.part('incoming')).toContainText('Edited');
    await expect(hers.field).toHaveValue('half a thought');
  });

  await hers.choose(question, 'Pin');
  await expect(his.part('pinned')).toHaveText('PinnedFriday & late?');
  await otto.edit(ann.id, id, 'Saturday?');
  await expect(hers.part('pinned')).toHaveText('PinnedSaturday?');
  await his.choose(his.part('outgoing'), 'Unpin');
  await expect(hers.part('pinned')).toHaveCount(0);

  await hers.choose(hers.part('outgoing'), 'Delete');
  await hers.root.getByRole('alertdialog').getByRole('button', { name: 'Delete' }).click();
  await expect(his.texts.last()).toHaveText('This message was deleted');

  await hers.root.evaluate((chat) => chat.toggleAttribute('disable-input'));
  await expect(hers.field).toHaveCount(0);
  expect(await hers.openMenu(question)).toEqual(['Copy text', 'Mark as unread']);
  await expect(hers.root.getByRole('menuitemcheckbox')).toHaveCount(0);
});

test('the keyboard alone does the same, and Escape leaves the launcher open', async ({ friends }) => {
  const { ann, otto, open } = friends;
  for (const text of ['one', 'two']) await otto.send(ann.id, text);
  await ann.send(otto.id, 'mine');
  const chat = await open(ann, otto, 'launcher open');
  const { press, field, root } = chat;
  const openMenu = async () => (
    await press('Enter'),
    expect(root.getByRole('menuitemcheckbox').first()).toBeFocused()
  );
  await expect(chat.texts).toHaveCount(3);
  await field.focus();

  await press('ArrowUp');
  await expect(chat.part('editing')).toBeVisible();
  await press('x', 'Escape');
  await expect(field).toHaveValue('');
  await press('ArrowUp');
  await expect(field).toHaveValue('mine');
  await press('!', 'Enter');
  await expect(chat.texts.last()).toHaveText('mine!');
  await expect(chat.part('editing')).toHaveCount(0);

  await press('Shift+Tab');
  await expect(chat.part('transcript')).toBeFocused();
  await expect(chat.part('transcript')).toHaveAccessibleDescription(/arrow keys/);
  await press('ArrowUp', 'ArrowUp');
  await expect(chat.message('two')).toBeFocused();
  await openMenu();
  await press('ArrowRight', 'Enter');
  await expect(chat.part('reaction')).toHaveAccessibleName('Heart: You');
  await expect(chat.message('two')).toBeFocused();
  await press('ArrowRight', 'Enter');
  await expect(chat.part('reaction')).toHaveCount(0);
  await expect(chat.message('two')).toBeFocused();

  await press('Home');
  await expect(chat.message('one')).toBeFocused();
  await press('Tab', 'Tab', 'Enter');
  await expect(field).toBeFocused();
  await press('k', 'Enter');
  await expect(chat.part('sent').locator('[part=quote]')).toHaveText('Otto Vaneone');

  await press('Shift+Tab', 'End');
  await expect(chat.part('message').last()).toBeFocused();
  await openMenu();
  await press('End', 'Enter');
  await expect(root.getByRole('alertdialog')).toBeVisible();
  await root.getByRole('button', { name: 'Delete' }).press('Enter');
  await expect(chat.texts.last()).toHaveText('This message was deleted');
  await expect(chat.part('message').last()).toBeFocused();
  await expect(chat.part('jump')).toHaveCount(0);
  await expect(root).toHaveAttribute('open');
});

test('a tap shows the actions, and what changed while away shows as on a fresh load', async ({ friends }) => {
  const { ann, otto, open } = friends;
  const ids = [];
  for (const text of ['one', 'two', 'three']) ids.push(await otto.send(ann.id, text));
  await setProperty(otto, ann.id, ids[2], 'pinned', true);
  await react(otto, ann.id, ids[1], 'sad');
  const chat = await open(ann, otto, 'transport="poll"', { hasTouch: true, isMobile: true });
  await chat.texts.first().tap();
  await chat.root.getByRole('button', { name: 'React', exact: true }).tap();
  await chat.root.getByRole('menuitemcheckbox', { name: 'Laugh' }).tap();
  await expect(chat.part('reaction')).toHaveText(['😂1', '😢1']);

  await chat.page.context().setOffline(true);
  await chat.part('reaction').first().tap();
  await expect(chat.part('error')).toContainText('Couldn’t change your reaction. Check your connection');
  await chat.root.getByRole('button', { name: 'Dismiss' }).tap();
  await react(otto, ann.id, ids[0], 'laugh');
  await react(otto, ann.id, ids[1], 'sad', 'DELETE');
  await setProperty(otto, ann.id, ids[1], 'pinned', true);
  await otto.edit(ann.id, ids[1], 'two, edited');
  await otto.remove(ann.id, ids[2]);
  await otto.send(ann.id, 'four');
  await chat.page.context().setOffline(false);
  for (const view of [chat, await open(ann, otto)]) {
    await expect(view.texts).toHaveText(['one', 'two, edited', 'This message was deleted', 'four']);
    await expect(view.part('reaction')).toHaveText(['😂2']);
    await expect(view.part('pinned')).toHaveText('Pinnedtwo, edited');
  }
});

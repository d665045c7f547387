import { befriend } from '../support/api.js';
import { addUsers, expect, test } from './people-page.js';

const MARKUP = '<img src=x onerror=alert(1)>';

test('rows tell what is new, and their menu opens by button, right click, key and long press', async ({
  server,
  messenger,
}) => {
  const [ann, otto, pia, eve] = await addUsers(server, 'Ann', 'Otto Vane', 'Pia Roos', MARKUP);
  await Promise.all([befriend(ann, otto), befriend(ann, pia)]);
  await eve.send(ann.id, '<b>hi</b>', { messagetype: 'Text' });
  await otto.send(
    ann.id,
    '<quote authorname="Ann"><legacyquote>[1] Ann: </legacyquote>Lunch?</quote>At **noon**',
  );
  const group = await ann.createGroup([otto, pia], { topic: 'Ferns' });
  const { page, chat, recents, rows, names, row, button, dialog, press } = await messenger(ann);
  const previews = rows.locator('.preview');
  const choose = (name) => page.getByRole('menuitem', { name, exact: true }).click();
  const show = (name) => page.getByRole('radio', { name }).check();

  await expect(previews).toHaveText([/^You .*group/, 'At noon', '<b>hi</b>']);
  await pia.send(group, 'Watered');
  await expect(previews.first()).toHaveText('Pia: Watered');
  await expect(names).toHaveText(['Ferns', 'Otto Vane', MARKUP]);
  await expect(row('Ferns').locator('.faces > *')).toHaveCount(2);
  await expect(row(MARKUP)).toContainText('Invitation');
  await expect(page.locator('img')).toHaveCount(0);

  await row(MARKUP).click({ button: 'right' });
  await choose('Pin');
  await expect(names).toHaveText([MARKUP, 'Ferns', 'Otto Vane']);
  await row('Otto').hover();
  await button('Options for Otto Vane').click();
  await choose('Add to favourites');
  await expect(row('Otto')).toContainText('Favourite');
  await row('Otto').focus();
  await press('ContextMenu');
  await choose('Mark as read');
  await expect(row('Otto').locator('[part=unread]')).toHaveCount(0);
  await expect(row('Otto')).toBeFocused();

  const touch = await page.context().newCDPSession(page);
  const { x, y } = await row('Ferns').boundingBox();
  await touch.send('Input.dispatchTouchEvent', {
    type: 'touchStart',
    touchPoints: [{ x: x + 90, y: y + 20 }],
  });
  await expect(page.getByRole('menu', { name: 'Options for Ferns' })).toBeVisible();
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await choose('Mute');
  await expect(row('Ferns')).toContainText('Muted');
  expect(await chat.events('conversation-open')).toEqual([]);

  await show('Favourites');
  await expect(names).toHaveText(['Otto Vane']);
  await show('Unread');
  await row('Ferns').click();
  await expect(row('Ferns').locator('[part=unread]')).toHaveCount(0);
  await expect(names).toHaveText([MARKUP, 'Ferns']);
  await chat.part('composer').fill('Thanks <3');
  await show('All');
  await row(MARKUP).click();
  await expect(row('Ferns')).toContainText('Draft: Thanks <3');
  await row('Otto').click({ button: 'right' });
  await choose('Mark as unread');
  await expect(row('Otto').locator('[part=unread]')).toHaveText('1');

  await row('Ferns').click({ button: 'right' });
  await choose('Delete');
  await expect(dialog).toContainText('doesn’t leave the group');
  await button('Delete', dialog).click();
  await expect(names).toHaveText([MARKUP, 'Otto Vane']);
  await otto.send(group, 'Still here');
  await expect(names).toHaveText([MARKUP, 'Ferns', 'Otto Vane']);

  await page.context().setOffline(true);
  await row('Otto').click({ button: 'right' });
  await choose('Pin');
  await expect(recents.part('error')).toContainText('Couldn’t change the conversation');
});

test('the keyboard alone walks the list, keeps its place as rows move, and searches', async ({
  server,
  messenger,
}) => {
  const [ann, otto, pia, zoe] = await addUsers(server, 'Ann Fern', 'Otto', 'Pia', 'Zoë Férnandez');
  await befriend(ann, otto);
  for (let index = 0; index < 45; index++) await otto.send(ann.id, `Fern &lt;${index}&gt;`);
  await ann.createGroup([otto], { topic: 'FERNS' });
  await pia.send(ann.id, 'Hello');
  const { page, chat, recents, names, row, press } = await messenger(ann);
  const search = recents.part('search');
  await expect(names).toHaveText(['Pia', 'FERNS', 'Otto']);

  await search.focus();
  await press('Tab', 'Tab', 'End', 'ArrowUp');
  await expect(row('FERNS')).toBeFocused();
  await otto.send(ann.id, 'Up');
  await expect(names).toHaveText(['Otto', 'Pia', 'FERNS']);
  await expect(row('FERNS')).toBeFocused();
  await press('Home', 'ArrowDown', 'ArrowRight', 'Enter');
  await expect(page.getByRole('menuitem', { name: 'Pin' })).toBeFocused();
  await press('Escape', 'ArrowLeft');
  await expect(row('Pia')).toBeFocused();
  await press('Shift+Tab', 'Shift+Tab');
  await expect(search).toBeFocused();

  await page.keyboard.type(' fern ');
  await expect(recents.part('person')).toHaveText([/Zoë Férnandez/]);
  await expect(recents.part('hit').first()).toContainText('Fern <44>');
  expect((await recents.part('match').allTextContents()).slice(0, 3)).toEqual(['FERN', 'Férn', 'Fern']);
  await press('ArrowDown');
  for (const next of ['<24>', '<4>']) {
    await press('End');
    await expect(recents.part('more')).toBeFocused();
    await press('Enter');
    await expect(recents.part('hit').filter({ hasText: next })).toBeFocused();
  }
  await press('Enter');
  await expect(chat.texts.filter({ hasText: 'Fern <4>' })).toBeInViewport();

  await search.fill('zoe');
  await expect(recents.part('person')).toHaveCount(1);
  await press('Enter');
  await expect.poll(async () => (await chat.events('conversation-open')).at(-1).conversationId).toBe(zoe.id);
  await search.fill('%_');
  await expect(recents.part('empty')).toContainText('Nothing found');
  await press('Escape');
  await expect(names).toHaveCount(3);
});

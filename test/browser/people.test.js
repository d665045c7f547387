import { befriend } from '../support/api.js';
import { chatPage } from './fixtures.js';
import { addUsers, expect, test } from './people-page.js';

const CONTACTS = '/contacts/v2/users/SELF';

test('an invitation waits, is quarantined, accepted, blocked and unblocked', async ({
  server,
  messenger,
}) => {
  const [ann, otto] = await addUsers(server, 'Ann Vane', 'Otto Vane');
  const [sender, recipient] = await Promise.all([messenger(ann), messenger(otto)]);
  const [waiting, asked] = [sender, recipient].map(({ chat }) => chat.part('standing'));

  await sender.button('New chat').press('Enter');
  await expect(sender.recents.part('people-search')).toBeFocused();
  await sender.page.keyboard.type('vane');
  await expect(sender.recents.part('person')).toHaveText([/Otto Vane/]);
  await sender.press('Enter');
  await sender.chat.say('Hello');
  await expect(waiting).toContainText('9 more messages');
  for (let sent = 1; sent < 9; sent++) await ann.send(otto.id, 'Hello?');
  await expect(waiting).toContainText('1 more message until');
  await sender.chat.say('The last one');
  await expect(waiting).toContainText('Waiting for Otto Vane to accept');
  await expect(sender.chat.part('composer')).toBeDisabled();

  await recipient.row('Ann').click();
  await recipient.button('Accept', asked).press('Enter');
  await expect(recipient.chat.part('composer')).toBeFocused();
  await expect(waiting).toHaveCount(0);
  await sender.chat.say('Thanks');
  await expect(recipient.chat.texts.last()).toHaveText('Thanks');

  await recipient.button('Contact details').click();
  await recipient.button('Block and report').click();
  await recipient.page.getByRole('radio', { name: 'Harassment' }).check();
  await recipient.button('Block and report', recipient.dialog).click();
  await expect(recipient.dialog).toHaveCount(0);
  await recipient.press('Escape');
  expect((await server.admin('GET', '/reports')).body.reports).toMatchObject([
    { reportedId: ann.id, reason: 'harassment' },
  ]);
  await expect(asked).toContainText('You blocked Ann Vane');
  await sender.chat.say('Anyone?');
  await expect(waiting).toContainText('This conversation is closed');

  await recipient.button('Unblock', asked).click();
  await expect(asked).toHaveCount(0);
  await sender.button('Try again', waiting).click();
  await sender.chat.say('Back again');
  await expect(recipient.chat.texts.last()).toHaveText('Back again');
});

test('contacts are invited, answered, grouped, removed and unblocked', async ({ server, messenger }) => {
  const [ann, otto, pia, eve, zoe] = await addUsers(server, 'Ann', 'Otto', '<i>Pia</i>', 'Eve', 'Zoe');
  await befriend(ann, otto);
  await ann.request('PUT', `${CONTACTS}/contacts/blocklist/${zoe.id}`, {});
  const { page, chat, recents, button, sheet, dialog, press } = await messenger(ann);
  for (const inviter of [pia, eve])
    await inviter.request('POST', `${CONTACTS}/contacts`, { mri: ann.id, greeting: '<b>Hi</b>' });
  await expect(recents.part('invitations')).toContainText('2');
  await button('New chat').click();
  const listed = sheet('New chat').locator('h3, [part=person] .person-name');
  await expect(recents.part('invitation').first()).toContainText('<b>Hi</b>');
  await button('Accept <i>Pia</i>').click();
  await button('Decline Eve').click();
  await expect(listed).toHaveText(['Contacts', '<i>Pia</i>', 'Otto']);

  await button('Contact groups').click();
  await button('New contact group').click();
  await dialog.getByRole('textbox').fill(' Wrok ');
  await press('Enter');
  await sheet('Wrok').getByRole('checkbox', { name: 'Otto' }).click();
  await expect(page.getByRole('checkbox', { name: 'Otto' })).toBeChecked();
  await button('Rename').click();
  await dialog.getByRole('textbox').fill('Work');
  await press('Enter');
  await button('Back', sheet('Work')).click();
  await button('Back', sheet('Contact groups')).click();
  await expect(listed).toHaveText(['Work', 'Otto', 'Other contacts', '<i>Pia</i>']);

  await recents.part('person').filter({ hasText: 'Pia' }).click();
  await button('New chat').click();
  await button('Contact details').click();
  await page.getByRole('switch', { name: 'Favourite' }).click();
  await page.getByRole('switch', { name: 'Work' }).click();
  await expect(listed).toHaveText(['Favourites', '<i>Pia</i>', 'Work', '<i>Pia</i>', 'Otto']);
  await button('Remove from contacts').click();
  await button('Remove', dialog).click();
  await expect(listed).toHaveText(['Work', 'Otto']);
  await button('Add to contacts').click();
  await dialog.getByRole('textbox').fill('Sorry, my mistake');
  await press('Enter');
  await expect(chat.part('person-details')).toContainText('Invitation sent');
  const { invite_list: invites } = (await pia.request('GET', `${CONTACTS}/invites`)).body;
  expect(invites).toMatchObject([{ mri: ann.id, invites: [{ message: 'Sorry, my mistake' }] }]);

  await button('Contact groups').click();
  await button('Work 1 contact').click();
  await button('Delete', sheet('Work')).click();
  await button('Delete', dialog).click();
  await expect(sheet('Work')).toHaveCount(0);
  await button('Back', sheet('Contact groups')).click();
  await button('Blocked people').click();
  await button('Unblock Zoe').click();
  await expect(sheet('Blocked people')).toContainText('Nobody is blocked');
});

test('a guest finds bots and its own messages, and no people', async ({ server, bot, messenger }) => {
  await server.addUser('Echo Smith');
  const { chat, recents, button, sheet } = await messenger();
  await button('New chat').click();
  await expect(sheet('New chat').getByRole('listitem')).toHaveText(['Bots', /Echo/]);
  await recents.part('person').click();
  await chat.say('echo this');
  await expect(chat.part('outgoing', 'sent')).toHaveCount(1);
  await recents.part('search').fill('echo');
  await expect(recents.part('hit').filter({ hasText: 'You: echo this' })).toBeVisible();
  await expect(recents.part('person').or(recents.part('status'))).toHaveCount(0);
  expect(await chat.events('conversation-open')).toEqual([{ conversationId: bot.id }]);
  expect(await chat.events('error')).toEqual([]);
});

test('contact-email finds whom the user may reach, and a failure to load contacts is reported', async ({
  server,
  site,
  person,
}) => {
  const ann = await server.addUser('Ann', { email: 'ann@example.com' });
  await server.addUser('Otto', { email: 'otto@example.com' });
  await server.addUser('Mira', { email: 'mira@example.com', openToGuests: true });
  async function open(token, addresses) {
    const tags = addresses.map((address) => `<swc-chat ${token} contact-email="${address}"></swc-chat>`);
    const { page } = await (await person()).open(site(tags.join('')));
    return addresses.map((_, index) => chatPage(page, page.locator('swc-chat').nth(index)));
  }
  const [known, unknown, self] = await open(`token="${ann.token}"`, [
    ' Otto@Example.com',
    'no@example.com',
    'ann@example.com',
  ]);
  await expect(known.part('empty')).toContainText('Chat with Otto');
  await expect(unknown.part('error')).toContainText('Person not found');
  await expect(self.part('empty')).toContainText('This is you');
  const [reachable, closed, missing] = await open('', [
    'mira@example.com',
    'otto@example.com',
    'no@example.com',
  ]);
  await expect(reachable.part('empty')).toContainText('Chat with Mira');
  for (const chat of [closed, missing]) await expect(chat.part('error')).toContainText('Sign in to chat');

  const refusal = { status: 400, headers: { 'access-control-allow-origin': '*' } };
  await known.page.route('**/contacts/v2/**', (route) => route.fulfill(refusal));
  await known.part('details').click();
  await expect(known.part('error')).toContainText('Couldn’t load your contacts');
  expect((await known.events('error')).filter(({ code }) => code === 11_001)).toHaveLength(1);
  await known.page.unrouteAll();
  await known.root.getByRole('button', { name: 'Try again' }).click();
  await expect(known.root.getByRole('button', { name: 'Add to contacts' })).toBeVisible();
});

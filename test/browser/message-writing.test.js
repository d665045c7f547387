import { befriend } from '../support/api.js';
import { expect, react, test } from './message-fixtures.js';

test('in a group, people are named, mentioned and seen typing and reading', async ({ friends, server }) => {
  const { ann, otto, open } = friends;
  const zoe = await server.addUser('Zoë Adler');
  await befriend(ann, zoe);
  const group = await ann.createGroup([otto, zoe]);
  const [hers, his] = await Promise.all([open(ann, group), open(otto, group)]);
  const last = async () => (await zoe.history(group)).at(-1).content;
  const at = ({ id }, name) => `<at id="${id}">${name}</at>`;
  await expect(hers.part('system-message').first()).toContainText('Otto Vane');
  await expect(hers.part('message')).toHaveCount(0);

  await test.step('a script’s messages keep their order while the members are fetched', async () => {
    await his.online();
    await his.root.evaluate((chat) => Promise.all([chat.send('@(all) `@ann`'), chat.send('second')]));
    await expect(hers.texts).toHaveText(['all @ann', 'second']);
    await expect(hers.part('mention-me')).toHaveText('all');
    await expect(hers.part('sender')).toHaveText(['Otto Vane']);
    await expect(his.part('seen').last()).toHaveText('Seen by Ann Lee');
  });

  await hers.field.pressSequentially('Ask @');
  const options = hers.root.getByRole('option');
  await expect(options).toHaveText([/Otto Vane/, /Zoë Adler/, /Everyone/]);
  await hers.press('ArrowDown');
  await expect(hers.root.getByRole('combobox')).toHaveAttribute(
    'aria-activedescendant',
    await options.nth(1).getAttribute('id'),
  );
  await hers.press('Enter');
  await hers.field.pressSequentially('or @va');
  await options.filter({ hasText: 'Otto' }).click();
  await hers.field.pressSequentially('at me@zoe.org @z');
  await expect(options).toHaveCount(1);
  await hers.press('Escape', 'Enter');
  const content = `Ask ${at(zoe, 'Zoë Adler')} or ${at(otto, 'Otto Vane')} at me@zoe.org @z`;
  await expect.poll(last).toBe(content);
  await expect(his.part('mention-me').last()).toHaveText('Otto Vane');

  await expect(hers.part('sent', 'outgoing')).toHaveCount(1);
  await hers.press('ArrowUp');
  await expect(hers.field).toHaveValue('Ask @(Zoë Adler) or @(Otto Vane) at me@zoe.org @z');
  await hers.press('?', 'Enter');
  await expect.poll(last).toBe(`${content}?`);

  await react(zoe, group, (await zoe.history(group)).at(-1).id, 'like');
  await expect(hers.part('reaction')).toHaveAccessibleName('Like: Zoë Adler');
  await expect
    .poll(async () => {
      const typing = { messagetype: 'Control/Typing', content: '' };
      for (const user of [otto, zoe])
        await user.request('POST', `/v1/users/ME/conversations/${group}/messages`, typing);
      return hers.part('typing').allTextContents();
    })
    .toEqual(['Otto Vane and Zoë Adler are typing']);
});

test('a prefill comes once, masks hide text, and outside pictures wait for a click', async ({
  friends,
  server,
}) => {
  const { ann, otto, open } = friends;
  const chat = await open(
    ann,
    otto,
    `prefill="About order 7:" variant="compact" avatar="${server.url}/otto.png"`,
  );
  const set = (text) => chat.root.evaluate((element, value) => element.setAttribute('prefill', value), text);
  const fetched = [];
  const body = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>';
  await chat.page.route('**/*.png', (route) => {
    fetched.push(new URL(route.request().url()).pathname);
    return route.fulfill({ contentType: 'image/svg+xml', body });
  });
  await expect(chat.field).toHaveValue('About order 7:');
  await set('About order 8:');
  await expect(chat.field).toHaveValue('About order 8:');
  await chat.field.fill('1234 5678 is my card');
  await set('About order 7:');

  await chat.page.evaluate(async (url) => (await import(`${url}/swc.js`)).addMask(/\d{4}/), server.url);
  await chat.field.press('Enter');
  await expect(chat.part('sent')).toContainText('#### #### is my card');
  await chat.press('ArrowUp');
  await expect(chat.part('editing')).toBeVisible();
  await chat.say('No, 8765');
  await expect.poll(async () => (await otto.history(ann.id)).at(-1).content).toBe('No, ####');
  await chat.page.reload();
  await expect(chat.part('sender')).toContainText('Ann Lee');
  await expect(chat.field).toHaveValue('');

  await otto.send(ann.id, `${server.url}/ours.png and pictures.example.com/theirs.png`);
  await expect(chat.part('picture')).toBeVisible();
  await expect(chat.part('incoming').locator('[part=avatar] img')).toHaveAttribute('src', /otto\.png$/);
  expect(fetched).not.toContain('/theirs.png');
  await chat.root.getByRole('button', { name: 'Show image from pictures.example.com' }).click();
  await expect.poll(() => fetched).toContain('/theirs.png');
});

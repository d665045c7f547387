import { Path } from '../../src/protocol/paths.ts';
import { expect, test } from './fixtures.js';

/** Opens a page whose client does not come until `release` is called. `asked` has the tokens of its profile requests. */
async function openWithoutClient(person, url, prepare) {
  const browser = await person();
  const asked = [];
  let release;
  const comes = new Promise((resolve) => (release = resolve));
  await browser.context.route('**/chunks/page-client-*', (route) => comes.then(() => route.continue()));
  browser.context.on('request', (request) => {
    if (request.url().endsWith(Path.SelfProfile)) asked.push(request.headers()['x-skypetoken']);
  });
  // A slow machine must not outlast the early answer.
  await browser.context.addInitScript(() => (AbortSignal.timeout = () => new AbortController().signal));
  await prepare?.(browser.context);
  const answered = browser.context.waitForEvent('response', (reply) =>
    reply.url().endsWith(Path.SelfProfile),
  );
  answered.catch(() => undefined);
  return Object.assign(await browser.open(url), { asked, answered, release });
}

test('a token is checked once, before the client has come, and a message sent between the two is shown', async ({
  pair: { ann, otto, pageOf },
  person,
}) => {
  const chat = await openWithoutClient(person, pageOf(ann, otto));
  await chat.answered;
  await otto.send(ann.id, 'Between');
  chat.release();
  await chat.online();
  await otto.send(ann.id, 'After');
  await expect(chat.texts).toHaveText(['Between', 'After']);
  expect(chat.asked).toEqual([ann.token]);
});

test('the early answer is not taken for a token that the page has set since', async ({
  server,
  pair: { ann, otto, pageOf },
  person,
}) => {
  const mira = await server.addUser('Mira');
  const chat = await openWithoutClient(person, pageOf(ann, otto));
  await chat.answered;
  await chat.root.evaluate((element, token) => (element.token = token), mira.token);
  chat.release();
  await chat.online();
  expect(chat.asked).toEqual([ann.token, mira.token]);
});

test('an early request that fails is made again by the client', async ({
  pair: { ann, otto, pageOf },
  person,
}) => {
  const chat = await openWithoutClient(person, pageOf(ann, otto), (context) =>
    context.route(`**${Path.SelfProfile}`, (route) => route.abort(), { times: 1 }),
  );
  await expect.poll(() => chat.asked).toEqual([ann.token]);
  chat.release();
  await expect(chat.part('header')).toContainText('Otto');
  expect(chat.asked).toEqual([ann.token, ann.token]);
});

test('a launcher that is only pointed at sends no token', async ({ pair: { ann, otto, pageOf }, person }) => {
  const chat = await openWithoutClient(person, pageOf(ann, otto, 'launcher'));
  await Promise.all([chat.page.waitForResponse(/chat-view/), chat.part('launcher').hover()]);
  expect(chat.asked).toEqual([]);
  await chat.part('launcher').click();
  await chat.answered;
});

test('a page with any element for guests only sends no token', async ({
  pair: { ann, otto },
  site,
  person,
}) => {
  const tags = `<swc-chat token="${ann.token}" contact-id="${otto.name}"></swc-chat><swc-recents guest-only></swc-recents>`;
  const chat = await openWithoutClient(person, site(tags));
  await expect(chat.part('composer')).toHaveAttribute('placeholder', 'Write a message…');
  const signedIn = chat.page.waitForResponse((reply) => reply.url().endsWith(Path.Guests));
  chat.release();
  await signedIn;
  expect(chat.asked).not.toContain(ann.token);
});

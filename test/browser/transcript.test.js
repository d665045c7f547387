import { expect, test } from './fixtures.js';

const line = (index) => `Line ${index}.${'\nmore'.repeat(index % 4)}`;
const lineOf = (chat, index) => chat.texts.filter({ hasText: `Line ${index}.` });
const top = async (locator) => Math.round((await locator.boundingBox()).y);

async function writeLines({ ann, otto }, count) {
  for (let index = 1; index <= count; index++) {
    await (index % 3 ? otto.send(ann.id, line(index)) : ann.send(otto.id, line(index)));
  }
}

/** Scrolls as a reader does, and resolves when the page has drawn the result. */
async function scrollBy(chat, distance) {
  await chat.part('transcript').evaluate(async (scroller, by) => {
    scroller.scrollTop += by;
    // A reader's scroll and its event come together, where a script's event waits for the next frame.
    scroller.dispatchEvent(new Event('scroll'));
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  }, distance);
}

/** The first message that starts inside the transcript's box. */
async function lineBeingRead(chat) {
  const text = await chat.part('transcript').evaluate((scroller) => {
    const edge = scroller.getBoundingClientRect().top + 40;
    return [...scroller.querySelectorAll('[part=message-text]')].find(
      (node) => node.getBoundingClientRect().top > edge,
    ).innerText;
  });
  return lineOf(chat, /\d+/.exec(text)[0]);
}

test('it opens at the newest message, and pages back to the first with few nodes', async ({ pair }) => {
  await writeLines(pair, 300);
  const chat = await pair.open();
  await expect(lineOf(chat, 300)).toBeInViewport({ ratio: 1 });
  await expect
    .poll(async () => (await scrollBy(chat, -1500), lineOf(chat, 1).count()), {
      intervals: [0],
      timeout: 60_000,
    })
    .toBe(1);
  expect(await chat.texts.count()).toBeLessThan(60);
  await chat.part('jump').click();
  await expect(lineOf(chat, 300)).toBeInViewport({ ratio: 1 });
});

test('the line being read stays put while older and newer messages arrive', async ({ pair }) => {
  await writeLines(pair, 60);
  const chat = await pair.open();
  await expect(lineOf(chat, 60)).toBeInViewport();
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await chat.page.route('**/messages?*syncState*', (route) => held.then(() => route.fallback()));
  const loading = chat.root.getByText('Loading earlier messages');
  await expect.poll(async () => (await scrollBy(chat, -200), loading.count()), { intervals: [0] }).toBe(1);
  await scrollBy(chat, -1);
  const reading = await lineBeingRead(chat);
  const before = await top(reading);

  release();
  await expect(loading).toHaveCount(0);
  await pair.otto.send(pair.ann.id, `Tall${'\nline'.repeat(60)}`);
  await expect(chat.part('jump')).toHaveText('1 new message');
  expect(Math.abs((await top(reading)) - before)).toBeLessThanOrEqual(1);
  await expect.poll(async () => (await chat.events('unread-change')).at(-1)).toEqual({ count: 1 });

  await test.step('and after the element is moved', async () => {
    await chat.root.evaluate((element) => document.body.append(element));
    await expect.poll(async () => Math.abs((await top(reading)) - before)).toBeLessThanOrEqual(1);
  });
});

test('under a finger the line stays put without a scroll by script, which would end the glide on iOS', async ({
  pair,
}) => {
  await writeLines(pair, 60);
  const chat = await pair.open();
  await expect(lineOf(chat, 60)).toBeInViewport();
  const held = new Promise(
    (resolve) => void chat.page.route('**/messages?*syncState*', resolve, { times: 1 }),
  );
  const loading = chat.root.getByText('Loading earlier messages');
  await expect.poll(async () => (await scrollBy(chat, -200), loading.count()), { intervals: [0] }).toBe(1);
  const scrollTop = () => chat.part('transcript').evaluate((scroller) => scroller.scrollTop);
  const reading = await lineBeingRead(chat);
  const [lineBefore, scrollBefore] = [await top(reading), await scrollTop()];

  await reading.dispatchEvent('touchstart');
  await (await held).fallback();
  await expect(loading).toHaveCount(0);
  expect([await top(reading), await scrollTop()]).toEqual([lineBefore, scrollBefore]);
  await reading.dispatchEvent('touchend');
  await expect.poll(scrollTop).toBeGreaterThan(scrollBefore + 1000);
  expect(Math.abs((await top(reading)) - lineBefore)).toBeLessThanOrEqual(1);
});

test('the line being read stays put when a message above it grows or goes', async ({ pair }) => {
  const { ann, otto } = pair;
  const ids = [];
  for (let index = 1; index <= 20; index++) ids[index] = await otto.send(ann.id, line(index));
  await ann.send(otto.id, line(21));
  const chat = await pair.open();
  await expect(lineOf(chat, 21)).toBeInViewport();
  await chat.online();
  await scrollBy(chat, -150);
  const reading = await lineBeingRead(chat);
  const before = await top(reading);
  await otto.edit(ann.id, ids[9], `Grown${'\nmore'.repeat(12)}`);
  await expect(chat.texts.getByText('Grown')).toBeAttached();
  expect(Math.abs((await top(reading)) - before)).toBeLessThanOrEqual(1);
  // An earlier scroll's event may come between the change and its frame.
  await chat.part('transcript').evaluate((scroller) => {
    const tell = () => scroller.dispatchEvent(new Event('scroll'));
    new MutationObserver(tell).observe(scroller, { childList: true, subtree: true });
  });
  await otto.remove(ann.id, ids[9]);
  await expect(chat.texts.getByText('Grown')).toHaveCount(0);
  expect(Math.abs((await top(reading)) - before)).toBeLessThanOrEqual(1);
});

test('at the end it stays there as tall messages arrive and the composer grows', async ({ pair }) => {
  await writeLines(pair, 30);
  const chat = await pair.open();
  await chat.online();
  await pair.otto.send(pair.ann.id, `Tall${'\nline'.repeat(60)}\n**the end**`);
  const end = chat.texts.getByText('the end');
  await expect(end).toBeInViewport({ ratio: 1 });
  await chat.part('composer').fill('a\nb\nc\nd\ne');
  await expect(end).toBeInViewport({ ratio: 1 });
  await chat.part('composer').fill('');
  await pair.otto.send(pair.ann.id, 'and one more');
  await expect(chat.texts.last()).toHaveText('and one more');
  await expect(chat.texts.last()).toBeInViewport({ ratio: 1 });

  await scrollBy(chat, -800);
  await expect(chat.part('jump')).toBeVisible();
  await chat.say('my answer');
  await expect(chat.part('sent').last()).toContainText('my answer');
  await expect(chat.part('sent').last()).toBeInViewport({ ratio: 1 });
});

test('day separators follow the reader’s calendar, past midnight too', async ({ pair, person }) => {
  const sentAt = await pair.otto.send(pair.ann.id, 'Good evening');
  const browser = await person({ timezoneId: 'UTC' });
  await browser.context.clock.install({ time: sentAt });
  const chat = await browser.open(pair.pageOf(pair.ann, pair.otto));
  await expect(chat.part('day')).toHaveText(['Today']);
  await browser.context.clock.fastForward(24 * 60 * 60 * 1000);
  await expect(chat.part('day')).toHaveText(['Yesterday']);
});

test('recents page on past the first hundred', async ({ server, site, person }) => {
  const mira = await server.addUser('Mira', { openToGuests: true });
  await (await server.addGuest()).send(mira.id, 'the oldest');
  await Promise.all(
    Array.from({ length: 130 }, async () => (await server.addGuest()).send(mira.id, 'hello')),
  );
  const { page } = await (await person()).open(site(`<swc-recents token="${mira.token}"></swc-recents>`));
  const rows = page.locator('[part=conversation]');
  await rows.first().hover();
  await expect
    .poll(async () => (await page.mouse.wheel(0, 3000), rows.last().textContent()))
    .toContain('the oldest');
  expect(await rows.count()).toBeLessThan(40);
});

import { expect, test } from './fixtures.js';

const BOX = 'style="width:400px;height:600px"';
const TALL = `Tall${'\nline'.repeat(40)}`;

/** Runs in the page. It notes what each frame shows of the transcript, after the chat's own observers have run. */
function filmTranscript() {
  window.film = [];
  const look = () => {
    const scroller = document.querySelector('swc-chat')?.shadowRoot?.querySelector('[part~=transcript]');
    const rows = scroller?.querySelectorAll('[data-row]');
    if (!rows?.length || !scroller.clientHeight) return;
    const isFull = rows[0].getBoundingClientRect().top <= scroller.getBoundingClientRect().top;
    const isAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight <= 1;
    window.film.push({ rows: rows.length, isFull, isAtEnd });
  };
  requestAnimationFrame(function eachFrame() {
    const observer = new ResizeObserver(() => (look(), observer.disconnect()));
    observer.observe(document.documentElement);
    requestAnimationFrame(eachFrame);
  });
}

async function openFilmed({ ann, otto, pageOf }, person, texts, attributes = '') {
  for (const text of texts) await ann.send(otto.id, text);
  const browser = await person();
  await browser.context.addInitScript(filmTranscript);
  return browser.open(pageOf(ann, otto, `${BOX} ${attributes}`));
}

async function firstFrames({ page }) {
  await page.waitForFunction(() => window.film.length >= 20);
  return page.evaluate(() => window.film);
}

const lines = (count) => Array.from({ length: count }, (_, index) => `Line ${index}.`);
const flawed = (frames) => frames.filter(({ isFull, isAtEnd }) => !isFull || !isAtEnd);

test('the first paint has only the rows in view, and those beyond follow', async ({ pair, person }) => {
  const frames = await firstFrames(await openFilmed(pair, person, lines(20)));
  expect(frames[0].rows).toBeLessThan(15);
  expect(frames.at(-1).rows).toBe(20);
  expect(flawed(frames)).toEqual([]);
});

test('a chat that loaded in a hidden box is full in its first frame', async ({ pair, person }) => {
  const chat = await openFilmed(pair, person, lines(20), 'hidden');
  await expect(chat.texts.last()).toBeAttached();
  await chat.root.evaluate((element) => (element.hidden = false));
  expect(flawed(await firstFrames(chat))).toEqual([]);
});

test('a chat opens at its end when short rows follow a tall one', async ({ pair, person }) => {
  const chat = await openFilmed(pair, person, [...lines(30), TALL, ...lines(9)]);
  expect(flawed(await firstFrames(chat))).toEqual([]);
  await chat.root.evaluate((element) => {
    element.replaceWith(element.cloneNode());
    window.film = [];
  });
  expect(flawed(await firstFrames(chat))).toEqual([]);
  await expect(chat.part('jump')).toHaveCount(0);
});

test('the files that run before the first view begin with the compile hint', async ({ pair }) => {
  const { page, part } = await pair.open();
  await expect(part('header')).toContainText('Otto');
  const names = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  const files = new Set(names.filter((name) => /\/(page-client|chat-view|warm-up-markdown)-/.test(name)));
  expect(files.size).toBe(3);
  for (const url of files) {
    const code = await (await fetch(url)).text();
    expect(code.split('\n', 1)[0], url).toBe('//# allFunctionsCalledOnLoad');
    for (const [, path] of code.matchAll(/(?:from|import)["'`](\.\/[\w-]+\.js)/g))
      files.add(new URL(path, url).href);
  }
  expect(files.size).toBeGreaterThan(3);
});

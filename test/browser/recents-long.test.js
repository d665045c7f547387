import { expect, test } from './people-page.js';

const COUNT = 2000;
const BATCH = 100;
const MAX_DRAWN_ROWS = 40;

/** Scrolls to the end a screen at a time, and notes what each screen shows. */
async function scrollThrough(scroller, count) {
  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
  const seen = new Set();
  let [mostRows, blankScreens] = [0, 0];
  while (seen.size < count) {
    await frame();
    const view = scroller.getBoundingClientRect();
    const rows = [...scroller.querySelectorAll('li')];
    const shown = rows
      .map((row) => ({ name: row.querySelector('.name').textContent, box: row.getBoundingClientRect() }))
      .filter(({ box }) => box.bottom > view.top && box.top < view.bottom);
    const covered = shown.reduce((sum, { name, box }) => sum + (name ? box.height : 0), 0);
    if (covered < view.height - 10) blankScreens++;
    for (const { name } of shown) seen.add(name);
    mostRows = Math.max(mostRows, rows.length);
    scroller.scrollTop += view.height;
    await frame();
  }
  return { names: [...seen], mostRows, blankScreens };
}

test('2,000 conversations are all reached in order, with few rows drawn and none blank', async ({
  server,
  messenger,
}) => {
  const ann = await server.addUser('Ann');
  for (let start = 0; start < COUNT; start += BATCH)
    await Promise.all(
      Array.from({ length: BATCH }, (_, index) => ann.createGroup([], { topic: `Room ${start + index}` })),
    );
  const stored = [];
  for (let link = '/v1/users/ME/conversations?pageSize=200'; link;) {
    const { conversations, _metadata } = (await ann.request('GET', link)).body;
    stored.push(...conversations.map(({ id, threadProperties }) => ({ id, name: threadProperties.topic })));
    link = _metadata.backwardLink;
  }
  const last = stored.at(-1);
  await ann.request('PUT', `/v1/users/ME/conversations/${last.id}/properties?name=favorite`, {
    favorite: true,
  });

  const { page, names, row, press } = await messenger(ann, { viewport: { width: 800, height: 1400 } });
  await page.getByRole('radio', { name: 'Favourites' }).check();
  await expect(names).toHaveText([last.name]);
  await page.getByRole('radio', { name: 'All' }).check();
  const list = page.getByRole('region', { name: 'Conversations' });
  const result = await list.evaluate(scrollThrough, COUNT);
  expect(result.names).toEqual(stored.map(({ name }) => name));
  expect(result.mostRows).toBeLessThanOrEqual(MAX_DRAWN_ROWS);
  expect(result.blankScreens).toBe(0);

  // A conversation that goes to the top from below leaves the reader's rows where they are.
  await list.evaluate((scroller) => (scroller.scrollTop /= 2));
  const middle = row(new RegExp(`^${stored[COUNT / 2].name}$`));
  await expect(middle).toBeInViewport();
  const before = await middle.boundingBox();
  await ann.send(last.id, 'Up');
  await expect(names.first()).toHaveText(last.name);
  await expect.poll(async () => Math.round((await middle.boundingBox()).y - before.y) || 0).toBe(0);

  await middle.focus();
  await press('End');
  await expect(row(new RegExp(`^${stored.at(-2).name}$`))).toBeFocused();
  await expect(names.last()).toBeInViewport();
});

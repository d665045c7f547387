import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { percentile } from '../load/figures.js';
import { withTab } from './tab.js';
import { labelOf, messages } from './workload.js';

/** A start is short, and differs most from one run to the next. */
const RUNS = { start: 21, longChat: 5 };
const [FIRST_PAGE, LOADED, ARRIVALS] = [20, 1000, 100];
/** Long enough for each message to be drawn in a frame of its own. */
const ARRIVAL_GAP_MS = 100;
const KEY_GAP_MS = 60;
const EARLY_TEXT = 'Hi';
const TYPED_TEXT = 'Could you send the grinder to my office instead of my home, please';

const focusField = () => window.probes.field().focus();

async function assertFieldHolds(page, text) {
  const held = await page.evaluate(() => window.probes.field().value ?? window.probes.field().textContent);
  assert.equal(held, text);
}

/** The visitor types as soon as there is a field, and it must still be there when the messages are. */
export async function timeStart(tab, { url }) {
  const { page } = tab;
  await page.addInitScript((label) => {
    const { probes } = window;
    window.typeable = probes.firstFrame(probes.field);
    window.shown = probes.firstFrame(() => probes.shows(label));
  }, labelOf(FIRST_PAGE));
  await tab.slowDown();
  await page.goto(url, { waitUntil: 'commit' });
  const typeable = await page.evaluate(() => window.typeable);
  await page.evaluate(focusField);
  await page.keyboard.type(EARLY_TEXT);
  const history = await page.evaluate(() => window.shown);
  await assertFieldHolds(page, EARLY_TEXT);
  return { typeable, history };
}

export async function timeLongChat(tab, { url, load, show, deliver }, { arrivalCount = ARRIVALS }) {
  const { page } = tab;
  await page.goto(url);
  await tab.waitToShow(labelOf(LOADED));
  await load(page);
  const open1k = await tab.cpuMsOf(() => show(page));
  await tab.waitToShow(labelOf(LOADED));

  const receive = async () => {
    for (const { text } of messages(arrivalCount, LOADED + 1))
      await Promise.all([deliver(text), sleep(ARRIVAL_GAP_MS)]);
  };
  const message = (await tab.cpuMsOf(receive)) / arrivalCount;
  await tab.waitToShow(labelOf(LOADED + arrivalCount));

  await page.evaluate(focusField);
  const times = await page.evaluateHandle(() => window.probes.timeKeys());
  await tab.rest();
  await page.keyboard.type(TYPED_TEXT, { delay: KEY_GAP_MS });
  await page.waitForFunction(([list, count]) => list.length === count, [times, TYPED_TEXT.length]);
  await assertFieldHolds(page, TYPED_TEXT);
  return { open1k, message, key: percentile(await times.jsonValue(), 0.95) };
}

/** Resolves to `{key: {widget: [figures]}}`. The widgets take turns, so that whatever else runs slows all alike. */
async function inTurns(browser, widgets, runs, prepare, time) {
  const figures = {};
  for (let run = 0; run < runs; run++)
    for (const [name, widget] of Object.entries(widgets)) {
      if (run >= widget.mostRuns) continue;
      const scene = await prepare(widget);
      for (const [key, figure] of Object.entries(await withTab(browser, (tab) => time(tab, scene, widget))))
        ((figures[key] ??= {})[name] ??= []).push(figure);
    }
  return figures;
}

export const timeStarts = (browser, widgets) =>
  inTurns(browser, widgets, RUNS.start, (widget) => widget.visit(messages(FIRST_PAGE)), timeStart);

export const timeLongChats = (browser, widgets) =>
  inTurns(browser, widgets, RUNS.longChat, (widget) => widget.visitLong(messages(LOADED)), timeLongChat);

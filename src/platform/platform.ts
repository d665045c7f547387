import { systemClock, type Clock } from './clock.ts';
import { createNetwork, type Network } from './network.ts';
import type { Notifier } from './notifier.ts';
import { browserPage, type Page } from './page.ts';
import { openPopup } from './popup.ts';
import { createShelf, webStore, type Shelf } from './shelf.ts';
import { browserSpeaker, type Speaker } from './speaker.ts';
import { browserTabs, type Tabs } from './tabs.ts';

/** All that the client needs from the world around it. */
export interface Platform {
  clock: Clock;
  network: Network;
  page: Page;
  speaker: Speaker;
  loadNotifier(): Promise<Notifier>;
  tabs: Tabs;
  /** A blank window, or null if the browser blocks it. Undefined where there are no windows. */
  openPopup?(width: number, height: number): Window | null;
  /** The widget's, for bots. */
  locale?(): string;
  /** Shared by the origin's tabs, and kept between visits. */
  shelf: Shelf;
  /** Kept for this tab alone. */
  tabShelf: Shelf;
}

/** `answerOf` may know a request's response already. */
export function browserPlatform(
  answerOf?: (...request: Parameters<typeof fetch>) => Promise<Response | undefined> | undefined,
): Platform {
  return {
    clock: systemClock,
    // Looked up on each call, so that a page's own instrumentation sees our requests too.
    network: createNetwork(
      (input, init) =>
        answerOf?.(input, init)?.then((known) => known ?? fetch(input, init)) ?? fetch(input, init),
      WebSocket,
    ),
    page: browserPage(),
    speaker: browserSpeaker,
    loadNotifier: async () => (await import('./notifier.ts')).browserNotifier(),
    tabs: browserTabs(),
    openPopup,
    shelf: createShelf(webStore(() => localStorage)),
    tabShelf: createShelf(webStore(() => sessionStorage)),
  };
}

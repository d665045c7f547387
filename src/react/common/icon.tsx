import type { ReactElement } from 'react';

const PATHS = {
  alert: 'M12 8v5m0 3.2v.01M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0',
  bot: 'M12 4v4M9.5 13v1.5m5-1.5v1.5M8 8h8a4 4 0 0 1 4 4v4a4 4 0 0 1-4 4H8a4 4 0 0 1-4-4v-4a4 4 0 0 1 4-4',
  chat: 'M8.5 10.5h7m-7 3.5h4M7 4.5h10a4 4 0 0 1 4 4V15a4 4 0 0 1-4 4h-6.5L6 22v-3.1A4 4 0 0 1 3 15V8.5a4 4 0 0 1 4-4',
  check: 'm5 12.5 4.5 4.5L19 7.5',
  clock: 'M12 7.5V12l3 2m6-2a9 9 0 1 1-18 0 9 9 0 0 1 18 0',
  close: 'M6 6l12 12M18 6 6 18',
  down: 'M12 5v14m-6-6 6 6 6-6',
  lock: 'M8 11V8a4 4 0 0 1 8 0v3m-9 0h10a2 2 0 0 1 2 2v5a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2v-5a2 2 0 0 1 2-2',
  offline:
    'M4 4l16 16M12 19v.01M8.5 15.5a5 5 0 0 1 5-1.2M5.5 12.2a9.5 9.5 0 0 1 4-2.3m9 2.3A9.5 9.5 0 0 0 15 10M2.5 9a14 14 0 0 1 3.3-2.3M21.5 9A14 14 0 0 0 10.5 5.3',
  people:
    'M3 20a6 6 0 0 1 12 0m3 0h3a6 6 0 0 0-4-5.6M15.5 4.3a3.5 3.5 0 0 1 0 6.4M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7',
  person: 'M5.5 20a6.5 6 0 0 1 13 0M12 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7',
  send: 'M12 19V5m-6 6 6-6 6 6',
};

export type IconName = keyof typeof PATHS;

/** A view that loads on demand brings its own `path`, drawn as strokes on a grid of 24. */
export function Icon({ name, path }: { name?: IconName; path?: string }): ReactElement {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden>
      <path d={name ? PATHS[name] : path} />
    </svg>
  );
}

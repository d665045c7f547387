let calendar: Promise<void> | undefined;

/** The first use of dates is slow, so it is made while the code is on its way. */
async function loadCalendar(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  new Intl.DateTimeFormat(undefined, { dateStyle: 'full', timeStyle: 'short' }).format();
}

/** React's files go last. On a slow line they would otherwise hold up the client, which has to sign in meanwhile. */
export function fetchView({ localName }: Element): void {
  void Promise.allSettled([
    import('swc:chunk-of/rules/markdown.ts'),
    import('./warm-up-markdown.ts'),
    (calendar ??= loadCalendar()).then(() =>
      Promise.all([
        import('swc:chunk-of/elements/react-view.ts'),
        localName === 'swc-chat' ? import('./chat-view.ts') : import('./recents-view.ts'),
      ]),
    ),
  ]);
}

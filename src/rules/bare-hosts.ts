import { element, type RichNode } from './rich-node.ts';

/** Endings that are neither a common word nor a file's type, so `file.txt` and `node.js` stay text. */
const ENDINGS =
  'com|COM|org|net|edu|gov|info|biz|app|dev|xyz|io|ai|co|tv|eu|uk|de|fr|nl|ch|se|dk|fi|ie|jp|cn|br|ca|au|nz|ru';
/** These are words or file types too, so they need a path or a `co.` before them. */
const DOUBTFUL_ENDINGS = 'at|be|es|gl|in|is|it|ly|me|no|pl|sh|so|to|us';

const BARE_HOST = new RegExp(
  String.raw`(?<![\p{sc=Latn}\d@./\\-]|\w_)((?:[\p{sc=Latn}\d-]+\.)+(?:${ENDINGS}|(?:${DOUBTFUL_ENDINGS})(?=/)|(?<=\.com?\.)[a-z]{2})` +
    String.raw`(?![\p{sc=Latn}\d@(-]|[._]\w)(?::\d+)?(?:[/?#](?:[^\s<()\uFFFC]|\([^\s()]*\))*)?(?<![?!.,:;*_'"~]))`,
  'u',
);

/** Text with each `example.com/x` in it as a link. */
export function linkBareHosts(text: string): RichNode[] {
  return text
    .split(BARE_HOST)
    .map((part, index) => (index % 2 ? { ...element('a', [part]), href: `https://${part}` } : part));
}

/** Moves `end` past an address that it would cut in two. */
export function pastBareHost(text: string, end: number): number {
  const start = Math.max(text.lastIndexOf(' ', end - 1), text.lastIndexOf('\n', end - 1)) + 1;
  const match = BARE_HOST.exec(text.slice(start).split(/\s/, 1).join());
  return match && start + match.index < end ? Math.max(end, start + match.index + match[0].length) : end;
}

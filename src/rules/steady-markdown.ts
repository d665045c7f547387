const FENCE = /^ {0,3}(?:```|~~~)/gm;
/** A link whose address has not ended. Its label can be shown already. */
const OPEN_LINK = /!?\[([^[\]\n]*)(?:\](?:\([^()\s]*)?)?$/;
/** Alone on the last line, these would turn the line above into a heading, or show as themselves. */
const BARE_MARKER = /\n {0,3}(?:[-=*+#>`]{1,6}|\d{1,9}\.?) ?$/;
/** The first half of a double mark, whether it opens or closes. */
const HALF_MARK = /(^|[^*~\\])[*~]$/;
const MARKS = /\\.|`|\*\*|~~|\*|__|_/g;

function closeMarks(paragraph: string): string {
  const open: { mark: string; index: number }[] = [];
  for (const { 0: mark, index } of paragraph.matchAll(MARKS)) {
    const [before = ' ', after = ''] = [paragraph[index - 1], paragraph[index + mark.length]];
    const innermost = open.at(-1)?.mark;
    if (mark === innermost && (mark === '`' || /\S/.test(before))) open.pop();
    else if (innermost === '`' || mark.startsWith('\\')) continue;
    else if (mark === '`' || (!/\s/.test(after) && !/[\p{L}\d]/u.test(before))) open.push({ mark, index });
  }
  let text = paragraph;
  for (const { mark, index } of open.toReversed()) {
    const inside = text.slice(index + mark.length).trimEnd();
    text = text.slice(0, index) + (inside && mark + inside + mark);
  }
  return text;
}

/** The start of a markdown text, mended so that it looks as it will once the rest has come. */
export function steadyMarkdown(start: string): string {
  // An unclosed block of code runs to the end already.
  const fences = [...start.matchAll(FENCE)];
  if (fences.length % 2 === 1) return start.replace(/\n`{1,2}$|(?:```|~~~)\w*\n?`{0,2}$/, '');
  const text = start.replace(BARE_MARKER, '');
  const lastLine = text.lastIndexOf('\n') + 1;
  if (fences.at(-1)?.index === lastLine) return text;
  const line = text.slice(lastLine);
  // Each mark that is closed copies the line, so a very long one is left as it is.
  return line.length > 4000
    ? text
    : text.slice(0, lastLine) + closeMarks(line.replace(OPEN_LINK, '$1').replace(HALF_MARK, '$1'));
}

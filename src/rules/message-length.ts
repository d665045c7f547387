export const MAX_MESSAGE_CHARACTERS = 2000;
/** Bounds markup, bots' messages, and characters that are built from many code points. */
export const MAX_MESSAGE_BYTES = 64 * 1024;

/** Counts characters as a person does, so `👩🏽‍🚀` is one. Stops at `limit`. */
export function countCharacters(text: string, limit = Infinity): number {
  const characters = new Intl.Segmenter().segment(text)[Symbol.iterator]();
  let count = 0;
  while (count < limit && !characters.next().done) count++;
  return count;
}

export function exceedsCharacterLimit(text: string): boolean {
  return (
    text.length > MAX_MESSAGE_CHARACTERS &&
    countCharacters(text, MAX_MESSAGE_CHARACTERS + 1) > MAX_MESSAGE_CHARACTERS
  );
}

export function exceedsByteLimit(content: string): boolean {
  return new TextEncoder().encode(content).length > MAX_MESSAGE_BYTES;
}

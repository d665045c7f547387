export const AVATAR_COLOURS = 15;

/** The first letters of the first and last words. A name with no letters gives its first character. */
export function initials(name: string): string {
  const letters = name.normalize().match(/(?<![\p{L}\p{M}\p{N}'’])\p{L}/gu) ?? [];
  const [first, ...rest] = letters.map((letter) => Array.from(letter.toUpperCase())[0]);
  if (!first) return new Intl.Segmenter().segment(name.trim()).containing(0)?.segment ?? '';
  // A Chinese, Japanese or Korean character is as wide as two letters, and says as much.
  if (/[\u3040-\uD7AF]/.test(first)) return first;
  // Two Arabic letters would join up, and read as a word.
  return [first, ...rest.slice(-1)].join(/\p{sc=Arab}/u.test(first) ? '\u200C' : '');
}

/** A place in the palette. It depends on the id alone, so a person keeps their colour everywhere. */
export function avatarColour(id: string): number {
  let hash = 0;
  for (let index = 0; index < id.length; index++) hash = (hash * 31 + id.charCodeAt(index)) >>> 0;
  return hash % AVATAR_COLOURS;
}
